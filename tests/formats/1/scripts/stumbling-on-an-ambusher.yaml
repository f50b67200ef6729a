weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map: {positions: {west: [0, 0], east: [8, 0]}, lines: [], paths: [{between: [west, east], moves: 1}]}
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: west, orders: [attack]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: east, orders: [attack, {move: west}]}}}
surprise: {by: red, when: enemy seen}
end: 3
seed: 1
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 3}}
  - {who: Bob, move: west}
  - {who: Bob, attack: Ann, dice: [1, 5]}
  - {round: 2}
  - {who: Ann, attack: Bob, dice: [4, 3]}
  - {who: Bob, attack: Ann, dice: [2, 5]}
  - {round: 3}
  - {who: Ann, attack: Bob, dice: [3, 2]}
  - {who: Bob, attack: Ann, dice: [2, 5]}
  - {end: round, expect: {outcome: draw}}
