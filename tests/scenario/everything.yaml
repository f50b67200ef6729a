# Uses every section and most short forms.
format: 1
title: Everything
rules: {morale: true, surprise: graded, wounds: {chart: d100, KIA: {torso: 30%}}, movement: {metres: 12 yd}}
weapons:
  pike: {attack: melee, harm: blade, rating: 2, dm: +1, share: {head: 5}}
armour: {jerkin: {torso: 1}}
doctrines: {wary: [{move: cover, if: under fire}, attack]}
templates:
  soldier: {weapons: rifle, skills: {firearms: familiarity}}
  veteran: {like: soldier, readiness: {training: combat, experience: trauma}}
map:
  positions:
    barn: {at: [0, 0], cover: 2, items: {pike: {find: 8+}}}
    gate: {at: [30 m, 5]}
  paths: [[barn, gate]]
  lines: [{between: [barn, gate], cover: {barn: 1}}]
  edits: {spots: {at: gate, cover: 1}, lines: [{from: barn, to: [gate], cover_back: 1}]}
sides:
  red:
    at: barn
    Armor: [jerkin]
    alertness: {one_of: [alert, relaxed], weights: [2, 1]}
    members:
      Ann:
        like: veteran
        wounds: right leg
        orders:
          - {withdraw: gate, once: {losses: a third}}
          - {suppress: gate, when: [enemy_seen, not wounded], until: {any: [{round: 4}, {at: gate}]}}
          - give orders
      recruit: {like: {one_of: [soldier, veteran]}, count: 1d3, ammunition: {rifle: 1d2}, arrives: 2}
  blue:
    members:
      Bob: {at: gate, readiness: 1d2, armour: {head: 1}, conditions: {drunk: -3}, doctrine: wary}
  crowd: {neutral: yes, at: gate, joins: {side: blue, when: {down: Bob}}, members: [Cy, Di]}
surprise: {by: red, dm: {red: 1}}
end: {rounds: 12, objectives: {side: red, reach: gate}}
history: {winner: red, figures: [{measure: killed, value: 2}]}
variants: {more: {recruit.count: 5}}
script:
  - {round: 1, initiative: {red: 4, blue: 2}}
  - {who: Ann, attack: Bob, dice: [6, 4], wound: {location: left arm, effect: WIA}, expect: {hit: true}}
  - {who: Bob, reload: true}
