weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
rules: {morale: {needs: 10, losses: 100%}}
map: {positions: {west: [0, 0], east: [20, 0], rear: [90, 0]}}
sides:
  red:
    readiness: 2
    weapons: [gun]
    members: {Ann: {at: west, readiness: 3, skills: {firearms: 6}, orders: [{attack: chief}, {attack: Bob}]}}
  blue:
    readiness: 2
    weapons: [gun]
    members:
      chief: {at: east, leader: true, orders: [hold]}
      Bob: {at: east, readiness: 1, exit: rear, skills: {leadership: 2}, orders: [attack]}
      Dee: {at: east, exit: rear, readiness: 3, orders: [attack]}
end: 4
seed: 7
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 5}}
  - {who: Dee, attack: Ann, dice: [1, 2]}
  - {who: Bob, attack: Ann, dice: [4, 2]}
  - {who: Ann, attack: chief, dice: [3, 1], wound: [6, 2]}
  - {round: 2}
  - {who: Dee, attack: Ann, dice: [2, 1]}
  - {who: Bob, toward: rear}
  - {who: Ann, attack: Bob, dice: [6, 2], wound: [6, 1]}
  - {round: 3}
  - {who: Dee, attack: Ann, dice: [4, 4], wound: [6, 2]}
  - {end: round, expect: {outcome: blue}}
