title: Clearing a house
description: Six go room by room through a house where four wait with their guns on the doors.

map:
  grid: |
    ......................
    ....#####=######=###..
    ....#PPPPP#..#BBBBB#..
    ....=PPPPP+..+BBBBB#..
    ....#PPPPP#..#BBBBB#..
    ..&.#######..#######..
    .YY.#KKKKK#..#SSSSS#..
    .YY.#KKKKK/..+SSSSS#..
    .YY.DKKKKK#HH#SSSSS#..
    ....#######FF#######..
    .........TTTTTT.......
    ......................
  legend:
    T: porch
    F: {terrain: door, name: front door}
    H: hall
    K: kitchen
    D: {terrain: door, name: kitchen door}
    Y: yard
    P: parlour
    B: bedroom
    S: study
  areas:
    barricade: {squares: L3:M3, cover: 2}   # furniture piled at the end of the hall

templates:
  trooper: {readiness: 2, weapons: [submachine gun], armour: [helmet, ballistic vest], skills: {firearms: familiarity}}

sides:
  entry team:
    like: trooper
    at: porch
    doctrine: assault
    route: [hall, study, bedroom, parlour]
    members:
      team leader: {readiness: 3, skills: {leadership: familiarity}}
      trooper: {count: 5}
  gunmen:
    readiness: 1
    skills: {firearms: familiarity}
    doctrine: hold   # which sets overwatch while there is nobody to shoot
    members:
      hall gunman: {count: 2, at: barricade, weapons: [assault rifle]}
      study gunman: {at: R8, weapons: [shotgun]}
      ringleader: {at: R3, readiness: 2, weapons: [pistol]}

rules:
  morale: {enabled: true}   # so the last of them may give up

variants:
  by the kitchen:
    entry team.at: yard
    entry team.route: [kitchen, study, bedroom, parlour]
  with grenades: {templates.trooper.weapons: [submachine gun, grenade]}
  no overwatch: {gunmen.doctrine: , gunmen.orders: [attack]}
