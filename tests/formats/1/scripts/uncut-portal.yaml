weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map: {file: uncut-portal.uvtt}
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: B1, orders: [{move: C1}, attack]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: D1, orders: [attack]}}}
end: 3
seed: 1
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 3}}
  - {who: Ann, toward: C1}
  - {who: Ann, move: C1}
  - {who: Bob, attack: Ann, dice: [1, 5]}
  - {round: 2}
  - {who: Ann, attack: Bob, dice: [4, 3]}
  - {who: Bob, attack: Ann, dice: [2, 5]}
  - {round: 3}
  - {who: Ann, attack: Bob, dice: [3, 2]}
  - {who: Bob, attack: Ann, dice: [2, 5]}
  - {end: round, expect: {outcome: draw}}
