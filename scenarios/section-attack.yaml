title: A section attacks a barn
description: >-
  The gun team suppresses the barn; when it is pinned, the assault team goes round by the ditch; pull back at a third lost.

map:
  positions:
    lane: {at: [-15, 0], cover: 1}
    hedge: {at: [0, 0], cover: 2}
    field: [30, 0]
    ditch: {at: [25, 25], cover: 2}
    culvert: {at: [55, 15], cover: 2}
    barn: {at: [60, 0], cover: 2}
  paths:
    - [lane, hedge]
    - [hedge, field]
    - [field, barn]
    - [hedge, ditch]
    - {between: [ditch, culvert], moves: 3}   # along the ditch, with no stops in the open
    - [culvert, barn]
  lines:
    - [hedge, barn]
    - [hedge, field]
    - [field, barn]
    - [ditch, barn]
    - {between: [culvert, barn], cover: {barn: 0}}   # the barn is open on this side

templates:
  soldier: {readiness: 2, weapons: [rifle], skills: {firearms: familiarity}}
  gun team:
    like: soldier
    team: gun team
    orders:
      - {withdraw: lane, once: {losses: a third}}
      - {doctrine: default, unless: {enemy at: barn}}   # if they leave it, go after them
      - {suppress: barn}
  assault team:
    like: soldier
    team: assault team
    weapons: [rifle, grenade]
    orders:
      - {withdraw: lane, once: {losses: a third}}
      - {doctrine: default, unless: {enemy at: barn}}
      - {move: [ditch, culvert], once: {pinned: barn}}
      - {doctrine: assault, once: {pinned: barn}}

sides:
  section:
    at: hedge
    members:
      gunner: {like: gun team, weapons: [machine gun]}
      loader: {like: gun team, count: 2}
      corporal: {like: assault team, leader: true, skills: {leadership: familiarity}}
      rifleman: {like: assault team, count: 5}
  enemy:
    at: barn
    readiness: 1
    skills: {firearms: familiarity}
    doctrine: hold
    members:
      machine gunner: {weapons: [machine gun]}
      defender: {count: 5, weapons: [rifle]}

end: {rounds: 60}

variants:
  no covering fire:   # the gun team keeps its heads down, and the assault goes in at once
    templates.gun team.orders: [{withdraw: lane, once: {losses: a third}}]
    templates.assault team.orders:
      - {withdraw: lane, once: {losses: a third}}
      - {move: [ditch, culvert]}
      - {doctrine: assault}
  across the field: {templates.assault team.orders.2.move: [field]}
  veteran defenders: {enemy.readiness: 2}   # suppression leaves them an action
