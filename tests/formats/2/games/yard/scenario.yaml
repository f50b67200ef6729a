title: The yard
map:
  grid: |
    ################
    #aa....#.......#
    #aa....#...-.b.#
    #......+...-...#
    #..-...#.....b.#
    #......#########
    #......#ccc+ccc#
    ################
  legend: {a: gate, b: store, c: crypt}
rules: {morale: true}
sides:
  raiders:
    at: gate
    members:
      Ann: {readiness: 3, weapons: [carbine, grenade], skills: {firearms: expertise}}
      Bo: {readiness: 2, weapons: [shotgun], skills: {firearms: familiarity}}
  guards: {members: {guard: {count: 2, at: store, readiness: 1, weapons: [pistol], doctrine: hold}}}
end: {rounds: 12}
variants: {doubled: {guard.count: 4}}
