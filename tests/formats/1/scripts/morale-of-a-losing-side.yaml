weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
rules: {morale: {needs: 8}}
map: {positions: {west: [0, 0], east: [20, 0], rear: [40, 0]}}
sides:
  red:
    readiness: 2
    weapons: [gun]
    members: {guard: {count: 2, at: west, skills: {firearms: 4}, orders: [attack]}}
  blue:
    readiness: 2
    weapons: [gun]
    members: {raider: {count: 3, at: east, exit: rear, orders: [attack]}}
end: 3
seed: 6
run: 0
script:
  - {round: 1, initiative: {red: 1, blue: 3}}
  - {who: raider 3, attack: guard 2, dice: [6, 1]}
  - {who: raider 2, attack: guard 2, dice: [1, 3]}
  - {who: raider 1, attack: guard 2, dice: [2, 3]}
  - {who: guard 2, attack: raider 3, dice: [3, 2], wound: [5, 4]}
  - {who: guard 1, attack: raider 3, dice: [3, 5], wound: [5, 2]}
  - {round: 2}
  - {who: raider 1, attack: guard 2, dice: [1, 1]}
  - {who: raider 2, attack: guard 2, dice: [4, 3]}
  - {who: raider 3, attack: guard 1, dice: [3, 4]}
  - {who: guard 1, attack: raider 3, dice: [1, 5], wound: [4, 3]}
  - {who: guard 2, attack: raider 1, dice: [1, 3], wound: [1, 4]}
  - {round: 3}
  - {who: raider 2, attack: guard 2, dice: [5, 2]}
  - {who: raider 3, attack: guard 2, dice: [2, 5]}
  - {who: guard 2, attack: raider 3, dice: [6, 2], wound: [6, 1]}
  - {who: guard 1, attack: raider 2, dice: [3, 6], wound: [6, 6]}
  - {end: round, expect: {outcome: draw}}
