weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map:
  grid: |
    ..........
    ..........
    ..........
  mines: ['D1:E2']
sides:
  red: {readiness: 2, weapons: [gun], members: {sapper: {count: 3, at: 'A1:A2', orders: [{move: 'I1:I3'}]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: J3, orders: [hold]}}}
end: 3
seed: 2
run: 0
script:
  - {round: 1, initiative: {red: 1, blue: 4}}
  - {who: sapper 2, toward: I1}
  - {who: sapper 2, toward: I1}
  - {who: sapper 1, toward: I2}
  - {who: sapper 3, toward: I2}
  - {who: sapper 3, toward: I2}
  - {round: 2}
  - {round: 3}
  - {who: sapper 2, toward: I1}
  - {who: sapper 2, move: I1}
  - {who: sapper 3, move: I2}
  - {end: round, expect: {outcome: draw}}
