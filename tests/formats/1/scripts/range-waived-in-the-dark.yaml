weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 1, dm: 2}}
darkness: true
map:
  grid: |
    ..
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: A1, orders: [attack]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: B1, orders: [attack]}}}
end: 2
script:
  - {round: 1, initiative: {red: 6, blue: 1}}
  - {who: Ann, attack: Bob, dice: [2, 3], waive: [range]}
  - {who: Bob, attack: Ann, dice: [3, 1], seed: 2, run: 0}
  - {round: 2}
  - {who: Ann, attack: Bob, dice: [3, 2]}
  - {who: Bob, attack: Ann, dice: [6, 2]}
  - {end: round, expect: {outcome: draw}}
seed: 0
run: 0
