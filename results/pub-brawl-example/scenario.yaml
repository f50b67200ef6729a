title: The pub brawl
description: The worked example of Readiness from Kyle Schuant's Conflict, with its own dice.
weapons:
  door: {attack: brawl, harm: blunt, rating: 1, dm: 1}
  gin bottle: {attack: melee, harm: blunt, rating: 1}
  glassware: {attack: fire, harm: blunt, rating: 1, range: 5, skill: throwing}
  cricket bat: {attack: melee, harm: blunt, rating: 1}
  sawn-off shotgun: {attack: fire, harm: fragment, rating: 2, range: 5, dm: 1, magazine: 2}
map:
  positions:
    washroom: {at: [0, 0]}
    doorway: {at: [3, 0]}
    tables: {at: [10, -4]}
    bar: {at: [10, 5]}
    behind the bar: {at: [10, 8], cover: 3, items: {cricket bat: {find: 8}, sawn-off shotgun: {find: 10}}}
  paths:
    - [washroom, doorway]
    - [doorway, tables]
    - [doorway, bar]
    - [tables, bar]
    - {between: [bar, behind the bar], moves: 1}
  lines:
    - [washroom, doorway]
    - [doorway, tables]
    - [doorway, bar]
    - [tables, bar]
    - [tables, behind the bar]
    - {between: [bar, behind the bar], cover: {behind the bar: 1}}
sides:
  army:
    members:
      Merkava:
        at: washroom
        readiness: 2
        skills: {brawling: expertise, strength: expertise, observation: familiarity}
        conditions: {drunk: -3}
        orders:
          - {attack: null, if: {enemy_within: 2}}
          - {pick_up: sawn-off shotgun}
          - {attack: null, with: sawn-off shotgun}
          - {pick_up: cricket bat}
          - {search: null, if: {at: behind the bar}}
          - {hold: null, if: {at: behind the bar}}
        doctrine: brawl
  locals:
    members:
      Ginger: {at: washroom, readiness: 0, weapons: [gin bottle, door]}
      gang:
        count: 1d6
        at: tables
        readiness: 1
        weapons: [glassware]
        arrives: {when: {down: Ginger}}
        orders:
          - {suppress: behind the bar, if: {enemy_at: behind the bar}, until: round 7}
          - {attack: null, if: {enemy_within: 2}}
          - charge
surprise: {by: locals, dm: {locals: 1}}
script:
  - {surprise: {locals: 5, army: 4}, expect: {free_actions: 2}}
  - {who: Ginger, attack: Merkava, with: door, dice: [1, 4], expect: {total: 6, hit: false}}
  - who: Ginger
    attack: Merkava
    with: gin bottle
    dice: [6, 4]
    wound: [3, 1]
    expect: {total: 10, location: torso, effect: WIA}
  - {round: 1, initiative: {locals: 1, army: 5}, expect: {initiative: {Merkava: 6, Ginger: 1}}}
  - who: Merkava
    attack: Ginger
    dice: [5, 5]
    wound: [5, 6]
    expect: {actions: 1, dm: 1, location: right leg, effect: WIA}
  - {round: 2}
  - who: Merkava
    attack: Ginger
    dice: [4, 5]
    wound: [1, 2]
    expect: {actions: 2, total: 10, location: head, effect: INC}
  - {who: Merkava, move: doorway}
  - round: 3
    count: {gang: 5}
    initiative: {locals: 6, army: 6}
    expect: {initiative: {Merkava: 8, gang: 7}}
  - {who: Merkava, move: bar}
  - {who: Merkava, move: behind the bar}
  - {who: gang, suppress: behind the bar}
  - {round: 4}
  - {who: Merkava, watch: search, waive: [wound], expect: {actions: 1, dm: -2}}
variants:
  no glasses left: {gang.orders: [{attack: null, if: {enemy_within: 2}}, charge]}
  she comes out fighting: {Merkava.orders: []}
