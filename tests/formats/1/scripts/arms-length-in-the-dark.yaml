weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
darkness: true
map: {positions: {cellar: [0, 0]}}
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: cellar, orders: [attack]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: cellar, orders: [attack]}}}
end: 3
seed: 2
run: 0
script:
  - {round: 1, initiative: {red: 1, blue: 4}}
  - {who: Bob, attack: Ann, dice: [3, 1]}
  - {who: Ann, attack: Bob, dice: [4, 3]}
  - {round: 2}
  - {who: Bob, attack: Ann, dice: [6, 2]}
  - {who: Ann, attack: Bob, dice: [3, 2]}
  - {round: 3}
  - {who: Bob, attack: Ann, dice: [5, 2]}
  - {who: Ann, attack: Bob, dice: [5, 1]}
  - {end: round, expect: {outcome: draw}}
