weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map:
  positions: {west: [0, 0], yard: [8, 0], east: [30, 0]}
  lines: [[yard, east]]
  paths: [[west, yard], [yard, east]]
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: west, orders: [attack, {move: yard}]}}}
  blue:
    readiness: 2
    weapons: [gun]
    members: {Bob: {at: east, skills: {observation: 2}, orders: [attack]}}
surprise: {by: red, when: enemy seen}
end: 3
seed: 3
run: 0
script:
  - {round: 1, initiative: {red: 6, blue: 3}}
  - {who: Ann, move: yard}
  - {who: Ann, attack: Bob, dice: [4, 1]}
  - {who: Bob, attack: Ann, dice: [5, 6], wound: [6, 2]}
  - {end: round, expect: {outcome: blue}}
