title: The ford
description: A picket guards the only crossing, and is not expecting anyone from this side.

rules: {morale: true}

map:
  positions:
    willows: {at: [0, 0], cover: 2, concealment: 2}
    near bank: {at: [15, 0], cover: 1}
    far bank: {at: [30, 0], cover: 2}
    track: {at: [70, 10]}
  paths: [[willows, near bank], [near bank, far bank], [far bank, track]]

sides:
  patrol:
    include: patrol.yaml
    at: willows
    care: first aid      # there is no physician this side of the lines
  picket:
    at: far bank
    exit: track
    doctrine: hold
    alertness: unready
    weapons: [bolt-action rifle]
    members:
      corporal: {readiness: 2, skills: {firearms: familiarity}}
      sentry: {count: 5, readiness: 1}

surprise: {by: patrol, method: tactics}
