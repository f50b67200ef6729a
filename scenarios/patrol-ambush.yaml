title: A patrol is ambushed
description: >-
  Eight walk up a track into the fire of five behind a bank. Should they shoot it out, charge, go round the flank or run?

map:
  positions:
    bridge: [-30, 0]
    track: [-15, 0]
    bend: [0, 0]
    rocks: {at: [-5, 8], cover: 1}
    gully: {at: [15, 10], cover: 2}
    spur: {at: [28, -18], cover: 1}
    bank: {at: [5, -25], cover: 3, concealment: 3}
    forest: {at: [5, -45], cover: 1}
  paths:
    - [bridge, track]
    - [track, bend]
    - [bend, rocks]
    - [bend, bank]
    - [bend, gully]
    - [gully, spur]
    - [spur, bank]
    - [bank, forest]
  lines:   # none from the bank into the gully, which is dead ground
    - [bridge, track]
    - [track, bend]
    - [bank, track]
    - [bank, bend]
    - [bank, rocks]
    - [bank, forest]
    - {between: [spur, bank], cover: {bank: 0}}   # the spur looks along the back of the bank

sides:
  patrol:
    at: bridge
    weapons: [rifle]
    skills: {firearms: familiarity}
    alertness: unready
    doctrine: patrol
    route: [track, bend]
    exit: bridge
    members:
      sergeant: {readiness: 2, alertness: alert, skills: {firearms: familiarity, leadership: familiarity}}
      old hand: {count: 4, readiness: 2}
      private: {count: 3, readiness: 1}
  guerrillas:
    at: bank
    weapons: [bolt-action rifle]
    skills: {firearms: familiarity, stealth: familiarity}
    doctrine: ambush
    members:
      chief: {readiness: 2, skills: {firearms: familiarity, tactics: familiarity, leadership: familiarity}}
      guerrilla: {count: 4, readiness: 1}

surprise: {by: guerrillas, method: tactics, when: {at: {who: patrol, place: bend, count: 4}}}

# Orders come ahead of the doctrine, so each of these takes over once the shooting starts.
variants:
  charge:
    patrol.orders: [{doctrine: assault, once: fighting}]
  flank:
    patrol.orders: [{move: [gully, spur], once: fighting, unless: {enemy_within: 10}}]
  break contact:
    patrol.orders: [{doctrine: break contact, once: fighting}]
  graded surprise: {rules.surprise.system: graded}
