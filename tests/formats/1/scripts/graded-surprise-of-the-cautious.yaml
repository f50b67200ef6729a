weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
rules: {surprise: {system: graded}}
map:
  grid: |
    ..#...
    ..#...
    ......
sides:
  red:
    readiness: 2
    weapons: [gun]
    members: {Ann: {at: A1, skills: {stealth: 3}, orders: [attack, {move: D3}]}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: F1, alertness: cautious, orders: [attack]}}}
surprise: red
end: 2
seed: 9
run: 0
script:
  - {round: 1, initiative: {Ann: 9, Bob: 7}}
  - {who: Ann, move: D3}
  - {who: Ann, attack: Bob, dice: [4, 6], wound: [4, 5]}
  - {round: 2}
  - {who: Ann, attack: Bob, dice: [5, 3], wound: [4, 4]}
  - {end: round, expect: {outcome: red}}
