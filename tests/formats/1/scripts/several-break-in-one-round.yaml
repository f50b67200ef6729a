weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
rules: {morale: {needs: 13, losses: 20%}}
map: {positions: {west: [0, 0], east: [20, 0], rear: [50, 0]}}
sides:
  red:
    readiness: 2
    weapons: [gun]
    members: {Ann: {at: west, skills: {firearms: 6}, orders: [{attack: raider}]}}
  blue:
    readiness: 2
    weapons: [gun]
    members:
      chief: {at: east, exit: rear, leader: true, skills: {leadership: 3}, orders: [hold]}
      raider: {count: 4, at: east, exit: rear, orders: [hold]}
end: 3
seed: 4
run: 0
script:
  - {round: 1, initiative: {red: 6, blue: 4}}
  - {who: Ann, attack: raider 3, dice: [1, 6], wound: [5, 1]}
  - {round: 2}
  - {who: Ann, attack: raider 2, dice: [2, 5], wound: [1, 1]}
  - {round: 3}
  - {who: raider 4, toward: rear}
  - {who: raider 4, toward: rear}
  - {who: raider 3, toward: rear}
  - {who: raider 3, toward: rear}
  - {who: chief, toward: rear}
  - {who: chief, toward: rear}
  - {who: Ann, attack: raider 4, dice: [1, 1], wound: [1, 6]}
  - {end: round, expect: {outcome: draw}}
