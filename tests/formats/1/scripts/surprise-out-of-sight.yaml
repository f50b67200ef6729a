weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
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
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: F1, orders: [attack]}}}
surprise: red
end: 2
seed: 2
run: 0
script:
  - {surprise: {red: 4, blue: 2}}
  - {who: Ann, move: D3}
  - {who: Ann, attack: Bob, dice: [1, 3]}
  - {who: Ann, attack: Bob, dice: [1, 4]}
  - {who: Ann, attack: Bob, dice: [5, 1]}
  - {who: Ann, attack: Bob, dice: [5, 5], wound: [6, 2]}
  - {end: round, expect: {outcome: red}}
