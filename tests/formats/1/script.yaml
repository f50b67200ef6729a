format: 1
title: The ford
rules: {wounds: {chart: d100}}
weapons: {musket: {attack: fire, harm: bullet, rating: 2, range: 35 yd, magazine: 1}}
templates: {regular: {readiness: 2, weapons: [musket], skills: {firearms: expertise}}}
map: {positions: {bank: {at: [0, 0], cover: 1}, ford: [10, 0]}}
sides:
  red:
    at: bank
    members: {Zoë: {like: regular, armour: [helmet], ammunition: 6, orders: [{move: ford, if: wounded}, attack]}}
  blue:
    at: ford
    members: {raider: {count: 2, readiness: {one_of: [1, 2]}, weapons: [pistol], orders: [attack]}}
end: {rounds: 2}
variants: {green: {Zoë.readiness: 1}}
seed: 1
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 3}}
  - {who: Zoë, attack: raider 2, dice: [6, 1], wound: [95]}
  - {who: raider 1, attack: Zoë, dice: [3, 5]}
  - {who: raider 2, attack: Zoë, dice: [2, 6]}
  - {round: 2}
  - {who: Zoë, do: reload}
  - {who: Zoë, attack: raider 1, dice: [3, 6], wound: [90]}
  - {who: raider 1, attack: Zoë, dice: [2, 1]}
  - {end: round, expect: {outcome: draw}}
