weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map: {positions: {west: [0, 0], gate: [25, 0]}}
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: west, orders: [{move: gate}]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: gate, orders: [attack]}}}
end: {rounds: 3, objectives: [{side: red, escape: gate}]}
seed: 1
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 3}}
  - {who: Ann, toward: gate}
  - {who: Ann, toward: gate}
  - {who: Bob, attack: Ann, dice: [1, 5]}
  - {round: 2}
  - {who: Ann, move: gate}
  - {end: round, expect: {outcome: red}}
