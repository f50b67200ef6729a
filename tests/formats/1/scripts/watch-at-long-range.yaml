weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map: {positions: {west: [0, 0], east: [90, 0]}}
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: west, orders: [attack, watch]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: east, hidden: true, orders: [hold]}}}
end: 3
seed: 4
run: 0
script:
  - {round: 1, initiative: {red: 6, blue: 4}}
  - {who: Ann, watch: enemy, dice: [5, 5]}
  - {who: Ann, attack: Bob, dice: [1, 6]}
  - {round: 2}
  - {who: Ann, attack: Bob, dice: [2, 5]}
  - {who: Ann, watch: enemy, dice: [4, 6]}
  - {round: 3}
  - {who: Ann, attack: Bob, dice: [1, 1]}
  - {who: Ann, watch: enemy, dice: [4, 4]}
  - {end: round, expect: {outcome: draw}}
