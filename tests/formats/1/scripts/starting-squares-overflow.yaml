weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map:
  grid: |
    ........
    ........
    ........
sides:
  red:
    readiness: 2
    weapons: [gun]
    members:
      guard: {count: 4, at: 'A1:A2', orders: [attack]}
      Ann: {at: B1, orders: [attack]}
      Cal: {at: B2, orders: [attack]}
      gunner: {at: 'A1:A2', weapons: [machine gun], orders: [hold]}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: H2, orders: [attack]}}}
end: 2
seed: 4
run: 0
script:
  - {round: 1, initiative: {red: 6, blue: 4}}
  - {who: guard 3, attack: Bob, dice: [6, 2], wound: [3, 2]}
  - {who: Cal, attack: Bob, dice: [2, 1]}
  - {who: guard 2, attack: Bob, dice: [6, 6], wound: [3, 5]}
  - {end: round, expect: {outcome: red}}
