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
    - [ditch, culvert]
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
      - {attack: , if: {enemy_within: 20}}
      - {suppress: barn}
  assault team:
    like: soldier
    team: assault team
    weapons: [rifle, grenade]
    route: [ditch, culvert]
    orders:
      - {withdraw: lane, once: {losses: a third}}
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
    members:
      defender: {count: 5, at: barn, readiness: 1, weapons: [rifle], skills: {firearms: familiarity}, doctrine: hold}

end: {rounds: 40}

variants:
  no covering fire:   # the gun team keeps its heads down, and the assault goes in at once
    templates.gun team.orders: [{withdraw: lane, once: {losses: a third}}]
    templates.assault team.orders: [{withdraw: lane, once: {losses: a third}}, {doctrine: assault}]
  across the field: {templates.assault team.route: [field]}
  veteran defenders: {defender.readiness: 2}   # suppression leaves them an action
