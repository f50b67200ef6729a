weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map: {positions: {west: [0, 0], gate: [8, 0]}}
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: west, orders: [{withdraw: gate}]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: gate, orders: [attack]}}}
end: 3
seed: 1
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 3}}
  - {who: Ann, move: gate}
  - {who: Ann, do: leave}
  - {end: round, expect: {outcome: blue}}
