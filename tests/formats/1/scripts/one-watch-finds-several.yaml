weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map: {positions: {west: [0, 0], east: [20, 0]}}
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: west, orders: [attack, watch]}}}
  blue:
    readiness: 2
    weapons: [gun]
    members: {lurker: {count: 3, at: east, hidden: true, orders: [hold]}}
end: 3
seed: 4
run: 0
script:
  - {round: 1, initiative: {red: 6, blue: 4}}
  - {who: Ann, watch: enemy, dice: [5, 5]}
  - {who: Ann, attack: lurker 1, dice: [1, 6]}
  - {round: 2}
  - {who: Ann, attack: lurker 2, dice: [2, 5]}
  - {who: Ann, watch: enemy, dice: [4, 6]}
  - {round: 3}
  - {who: Ann, attack: lurker 2, dice: [1, 1]}
  - {who: Ann, watch: enemy, dice: [4, 4]}
  - {end: round, expect: {outcome: draw}}
