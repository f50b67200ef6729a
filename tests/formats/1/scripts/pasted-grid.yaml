weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map:
  grid: "\t.\t.\t.\n\t.\t#\t.\n\t.\t.\t."
sides:
  red: {readiness: 2, weapons: [gun], members: {Ann: {at: A2, orders: [attack, {move: C1}]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: C2, orders: [attack]}}}
end: 3
seed: 1
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 3}}
  - {who: Ann, move: C1}
  - {who: Ann, attack: Bob, dice: [6, 4], wound: [4, 5]}
  - {who: Bob, attack: Ann, dice: [1, 5]}
  - {round: 2}
  - {who: Ann, attack: Bob, dice: [4, 3]}
  - {who: Bob, attack: Ann, dice: [2, 5]}
  - {round: 3}
  - {who: Ann, attack: Bob, dice: [3, 2]}
  - {who: Bob, attack: Ann, dice: [2, 5]}
  - {end: round, expect: {outcome: draw}}
