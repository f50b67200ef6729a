weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map: {positions: {west: [0, 0], east: [20, 0]}}
sides:
  red:
    readiness: 2
    weapons: [gun]
    members: {sentry: {count: 2, at: west, alertness: relaxed, orders: [attack, watch]}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: east, hidden: true, orders: [hold]}}}
end: 3
seed: 5
run: 0
script:
  - {round: 1, initiative: {red: 1, blue: 2}}
  - {who: sentry 2, watch: enemy, dice: [2, 3]}
  - {who: sentry 1, watch: enemy, dice: [1, 4]}
  - {round: 2}
  - {who: sentry 1, watch: enemy, dice: [3, 6]}
  - {who: sentry 1, attack: Bob, dice: [1, 6]}
  - {who: sentry 2, attack: Bob, dice: [5, 6], wound: [5, 3]}
  - {end: round, expect: {outcome: red}}
