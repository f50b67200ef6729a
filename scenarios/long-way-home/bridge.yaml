title: The bridge
description: Their own lines are across the river. A machine gun in a toll house covers the road.

rules: {morale: true}
darkness: true

map:
  positions:
    culvert: {at: [0, 0], cover: 2, concealment: 2}
    cart: {at: [12, 4], cover: 1}
    toll house: {at: [24, 0], cover: 2}
    barracks: {at: [40, 30], cover: 2}
  paths: [[culvert, cart], [cart, toll house], [toll house, barracks]]

sides:
  patrol:
    include: patrol.yaml
    at: culvert
    care: physician
    help: 20 minutes     # the aid post is just over the bridge
  guards:
    at: toll house
    exit: barracks
    doctrine: hold
    skills: {firearms: familiarity}
    members:
      gunner: {readiness: 2, weapons: [machine gun]}
      guard: {count: 4, readiness: 1, weapons: [bolt-action rifle]}

surprise: {by: patrol}
