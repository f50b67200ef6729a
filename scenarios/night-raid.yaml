title: Night raid on the signals house
description: >-
  Four commandos creep in for the code book, past two sentries and a hut full of sleepers, and must get it back to
  their boat. Once the alarm is raised, a truck is on its way.

light: night

map:
  scale: 3
  grid: |
    &&&.......................
    &&..^^^^^^^^^^^^^^^^......
    &...^..............^......
    ....^..#####.####..^......
    ....^..#...#.#..#..^......
    ....=..#...#.#..#.........
    ....^..##H##.#O##.........
    ....^........#..#..^......
    .&..^........#..#..^......
    &&..^........#F##..^......
    &&..^..............^......
    &...^^^^^^^..^^^^^^^......
    ..........................
    ..&&...................&&.
    .&&&&.................&&&&
  legend:
    H: {terrain: door, name: hut door}
    F: {terrain: door, name: front door}
    O: {terrain: door, name: office door}
  areas:
    boat: A14:B15
    hut: I5:K6
    office: O5:P6
    hall: O8:P9
    yard: F8:M11
    south gate: L12:M12
    east gate: T6:T7
    road: U6:W7
    truck: X6:Z7
  light: {hall: lit, east gate: dusk}
  items: {office: {code book: {find: 7}}}
  locks: {office door: {key: office key}}
  vehicles:
    truck: {arrives: {after_alarm: 1 minute}, headlights: road}

sides:
  commandos:
    at: boat
    readiness: 2
    weapons: [submachine gun, knife]
    skills: {firearms: familiarity, melee: familiarity, stealth: familiarity}
    members:
      Sgt. Rae: {readiness: 3, skills: {firearms: familiarity, melee: expertise, stealth: expertise}}
      Finch: {skills: {firearms: familiarity, stealth: familiarity, lockpicking: expertise}}
      commando: {count: 2}
  garrison:
    readiness: 1
    weapons: [bolt-action rifle]
    skills: {firearms: familiarity}
    members:
      sentry: {at: yard, unaware: true, route: [south gate, east gate]}
      gate guard: {at: east gate, unaware: true, alertness: unready, carries: office key}
      soldier: {count: 5, at: hut, asleep: true}
      gendarme: {count: 6, at: truck, readiness: 2}

end:
  objectives:
    - {side: commandos, fetch: code book, to: boat}

variants:
  full moon: {light: dusk}
  no locksmith: {Finch.skills.lockpicking: 0}
