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
