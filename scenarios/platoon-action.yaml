title: A platoon takes the crossroads
description: >-
  Thirty-six attack a hamlet held by thirty. One section and the guns fire from the hedge, while the other two go round
  by the wood and the drain.

rules:
  morale: {enabled: true}

map:
  scale: 3 m
  grid: |
    &&&&&&&&&&&&&&&&&&&&&&&OOOOO............:...........
    &NNNN&&&&&&&&&&&&&&&&&&OOOOO............:....&&&&&&&
    &NNNN&&&&&&&&&&&&&&&&&&OOOOO......##=###:.....&&&&&&
    &NNNN&&..&&&&&&&&&..&&&&..........=HHHH#:.......&&&&
    &&&&&.......&&&&..................#HHHH+:...........
    &&&...............................##=#=#:...........
    ........................................:...........
    RRRR.^...........^..............|W......:.#=#=###...
    RRRRF^...........^..............|W......:.#CCCCC#...
    RRRRF^...........^......%%......|WW.....:.=CCCCC=...
    RRRRF^...........^......%.......|WW.....:.#CCCCC#...
    RRRRF^...........^..............|W......:.##+#=##...
    RRRR...................................KKK.........E
    :::::::::::::::::::::::::::::::::::::::KKK:::::::::E
    .......................................KKK.........E
    ...FF^.............^............|XX.....:...........
    ...FF^.............^............|XX.....:..#+###....
    ...FF^......**.....^.....***....|X.##/##:..=...#....
    ...FF^......***....^......**....|X.=BBB#:..#...=....
    .....^.............^...............#BBB#:..#####....
    .....^.............................##=##:...........
    ........................................:...........
    SSSS....................................:...........
    SSSS................_________DDDDD......:...&.&.&.&.
    SSSS_________________........DDDDD......:....&.&.&..
    SSSS....................................:...&.&.&.&.
    ........~~~~~~~~~~~~~~~~~~~~~~~.........:...........
    ........~~~~@@@@@@@@@@@@@@@~~~~.........:...........
  legend:
    F: fire base
    R: reserve
    N: {name: wood, terrain: trees}
    O: {name: wood's edge, terrain: trees}
    S: meadow
    D: {name: drain's end, terrain: ditch}
    W: north wall
    X: south wall
    H: farmhouse
    B: barn
    C: chapel
    K: {name: crossroads, terrain: road}
    E: {name: east road, terrain: road}
  areas:
    west road: A13:A15
    drain: E25:G25

templates:
  soldier: {readiness: 1, weapons: [rifle, grenade], armour: [steel helmet], skills: {firearms: familiarity}}
  gunner: {like: soldier, readiness: 2, weapons: [machine gun]}
  leader: {like: soldier, readiness: 2, leader: true, weapons: [submachine gun, grenade], skills: {leadership: familiarity}}
  left hook: {team: left section, at: wood, doctrine: assault, route: [wood's edge, farmhouse, crossroads]}
  right hook: {team: right section, at: meadow, doctrine: assault, route: [drain, drain's end, barn, crossroads]}

doctrines:
  # Shoot from the hedge until the hamlet is half cleared, and then follow up.
  support:
    - {doctrine: default, once: {any: [{losses: {of: garrison, at_least: half}}, round 30]}}
    - {doctrine: hold}

sides:
  platoon:
    exit: west road
    members:
      lieutenant: {like: leader, readiness: 3, at: fire base, team: fire group, doctrine: support}
      Bren gunner: {like: gunner, count: 3, at: fire base, team: fire group, doctrine: support}
      rifleman: {like: soldier, count: 8, at: fire base, team: fire group, doctrine: support}
      left sergeant: {like: [leader, left hook]}
      left corporal: {like: [leader, left hook], leader: false}
      left rifleman: {like: [soldier, left hook], count: 10}
      right sergeant: {like: [leader, right hook]}
      right corporal: {like: [leader, right hook], leader: false}
      right rifleman: {like: [soldier, right hook], count: 10}
  garrison:
    doctrine: hold
    exit: east road
    members:
      captain: {like: leader, at: chapel}
      chapel guard: {like: soldier, count: 6, at: chapel}
      farm gunner: {like: gunner, at: AI4}
      farm guard: {like: soldier, count: 4, at: farmhouse}
      barn gunner: {like: gunner, at: AJ19}
      barn guard: {like: soldier, count: 4, at: barn}
      wall sergeant: {like: leader, leader: false, at: north wall}
      north picket: {like: soldier, count: 6, at: north wall}
      south picket: {like: soldier, count: 6, at: south wall}

end:
  rounds: 60
  objectives:
    - {side: platoon, when: {at: {who: platoon, place: crossroads, count: 3}, losses: {of: garrison, at_least: 2/3}}}
    - {side: garrison, when: round 60}

variants:
  straight up the road:
    left hook.route: [north wall, crossroads]
    right hook.route: [south wall, crossroads]
    left hook.at: reserve
    right hook.at: reserve
  by night: {darkness: true}
  no machine guns: {Bren gunner.weapons: [rifle]}
