title: The ford
rules: {morale: true}
map:
  positions:
    way to town: {at: [0, 0], cover: 1}
    mill (old): {at: [60, 0], cover: 3}
  paths: [[way to town, mill (old)]]
sides:
  the relief column:
    at: way to town
    readiness: 3
    weapons: [rifle]
    skills: {firearms: expertise}
    members: {Sergeant Oyelaran-Whitcombe: {}, trooper: {count: 3}}
  mill garrison:
    at: mill (old)
    members: {guard: {count: 4, readiness: 2, weapons: [rifle], doctrine: assault}}
  river pirates:
    at: mill (old)
    allies: [mill garrison]
    members: {pirate: {count: 2, weapons: [shotgun], doctrine: assault}}
history:
  figures: [{measure: wounded, side: mill garrison, value: 2}, {measure: seconds, value: 300, about: true}]
