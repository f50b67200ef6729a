title: The farm
description: The shooting at the ford has brought out a search party, which finds the patrol resting in a farmyard.

rules: {morale: true}

map:
  positions:
    farmyard: {at: [0, 0], cover: 2}
    orchard: {at: [30, 10], cover: 1}
    lane: {at: [55, 0], cover: 1}
    woods: {at: [-40, 0], cover: 2}
  paths: [[lane, orchard], [orchard, farmyard], [farmyard, woods]]

sides:
  patrol:
    include: patrol.yaml
    at: farmyard
    exit: woods
    doctrine: hold
    care: physician      # the partisans have a doctor,
    help: 3 hours        # who comes after dark
  searchers:
    at: lane
    exit: lane
    weapons: [bolt-action rifle]
    skills: {firearms: familiarity}
    members:
      lieutenant: {readiness: 2, weapons: [submachine gun], skills: {leadership: familiarity}}
      searcher: {count: 1d3+2, readiness: 1}
