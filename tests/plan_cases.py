"""Small fights whose best plan is known. Their doctrines are cut to the bone, so no tactic can find it unasked."""

from small_fights import EVERY_HIT_KILLS

BARE = f"""
{EVERY_HIT_KILLS}
doctrines:
  default: [attack]
  hold: [attack]
  ambush: [attack]
  fire and movement: [attack]
  assault: [attack, charge]
  brawl: [attack, charge]
  break contact: [withdraw]
"""

FLANK = f"""{BARE}
map:
  positions:
    hedge: {{at: [0, 0], cover: 1}}
    shed: {{at: [0, -10], cover: 2}}
    knoll: {{at: [10, 10], cover: 3}}
    wall: {{at: [30, 0], cover: 3}}
  paths: [[hedge, shed], [hedge, knoll]]
  lines:
    - [hedge, wall]
    - [shed, wall]
    - {{between: [knoll, wall], cover: {{wall: 0}}}}
sides:
  red:   # the attackers
    members:
      scout: {{count: 2, at: hedge, readiness: 2, weapons: [rifle], skills: {{firearms: 2}}}}
  blue:
    members:
      guard: {{count: 2, at: wall, weapons: [rifle], skills: {{firearms: 1}}}}
end: {{rounds: 20}}
"""
"""Only the knoll looks behind the wall."""

BUNKER = f"""{BARE}
map:
  positions:
    hedge: {{at: [0, 0], cover: 3}}
    bunker: {{at: [30, 0], cover: 3}}
  paths: [[hedge, bunker]]
sides:
  red:
    at: hedge
    orders: [hold]
    members:
      gunner: {{readiness: 2, weapons: [machine gun], skills: {{firearms: -4}}}}
      sapper: {{readiness: 2, weapons: [sword], skills: {{melee: 4}}}}
  blue:
    members:
      guard: {{count: 2, at: bunker, weapons: [rifle], skills: {{firearms: 5}}}}
end:
  rounds: 12
  objectives: [{{side: red, reach: bunker, who: sapper}}]
"""
"""Nobody crosses the field unless the guards are pinned."""

TWO_DOORS = f"""{BARE}
map:
  grid: |
    ...........
    .#####+###.
    .#G..#..S#.
    .#.......#.
    .#+#######.
    .#.#.......
    ..R........
  legend: {{G: corner, S: safe, R: lane}}
sides:
  red:
    members:
      thief: {{at: lane, readiness: 2, orders: [{{move: safe}}]}}
  blue:
    members:
      guard: {{at: corner, readiness: 3, weapons: [rifle], skills: {{firearms: 6}}, orders: [attack, overwatch]}}
end:
  rounds: 20
  objectives: [{{side: red, reach: safe}}]
"""
"""The short way in is under the guard's gun, and the north door is out of his sight."""

STAND_OFF = f"""{BARE}
map:
  positions:
    yard: [0, 0]
    cellar: [-5, 0]
    roof: [20, 0]
  paths: [[yard, cellar]]
  lines: [[yard, roof]]
sides:
  red:
    members:
      Ann: {{at: yard, readiness: 2, weapons: [rifle], skills: {{firearms: 1}}}}
  blue:
    members:
      Bob: {{at: roof, weapons: [rifle]}}
end: {{rounds: 30}}
"""
"""Ann is safe in the cellar, where nothing is ever decided."""

RIVER = f"""{BARE}
map:
  grid: |
    .....@........................................
    .....@........................................
    .....@........................................
    ..............................................
    ..............................................
    ..............................................
  areas: {{camp: A1:C3, bank: A4:E6, pool: F1:F2, crates: H5:I6, far end: AR1:AT3}}
sides:
  red: {{members: {{Ann: {{at: camp, readiness: 2, weapons: [rifle], skills: {{firearms: 2}}}}}}}}
  blue: {{members: {{Bob: {{at: L2, weapons: [rifle]}}}}}}
end: {{rounds: 10}}
"""
"""A long map, with all the fighting at one end."""
