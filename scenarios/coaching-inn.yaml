title: Robbery at the coaching inn
description: >-
  Five highwaymen come for the strongbox in the back office, past its three guards and a room full of drinkers. The map
  is a Universal VTT file.

weapons:
  flintlock: {attack: fire, harm: bullet, rating: 2, range: 5, magazine: 1}

# The file has the walls, doors, windows and picture. Scale, cover and names are added here.
map:
  file: coaching-inn.uvtt
  scale: 5 ft
  portals: {1: front door, 2: back door, 3: kitchen door, 4: office door}
  areas:
    road: F12:I13
    lane: A12:A13
    back yard: Q5:R7
    taproom: D6:K10
    bar: {squares: F5:J5, terrain: low wall}
    behind the bar: F4:J4
    tables: {squares: [E8, I8], cover: 1}
    cart: {squares: K12:M12, terrain: low wall}
    kitchen: L4:N6
    office: L8:O10
    strongbox: O8

sides:
  highwaymen:
    at: road
    weapons: [flintlock, sword]
    ammunition: 1   # there is no time to load again
    skills: {firearms: familiarity, melee: familiarity}
    doctrine: assault
    route: [taproom, strongbox]
    members:
      Captain Moll: {readiness: 3, skills: {firearms: familiarity, melee: expertise, leadership: familiarity}}
      footpad: {count: 4, readiness: 1}
  guards:
    readiness: 2
    skills: {firearms: familiarity, melee: familiarity}
    members:
      coach guard: {count: 2, at: behind the bar, weapons: [flintlock, sword], ammunition: 2, doctrine: stand guard}
      clerk: {at: office, readiness: 1, weapons: [flintlock, knife], ammunition: 2, doctrine: hold}
  drinkers:
    neutral: true   # stray shots can hit them
    exit: lane
    members:
      drinker: {count: 1d6+1, at: taproom, readiness: 1}

doctrines:
  stand guard:
    - {doctrine: default, once: fighting}
    - {doctrine: hold}

end:
  rounds: 60
  objectives:
    - {side: highwaymen, when: {at: {who: highwaymen, place: office}, losses: {of: guards, at_least: 2}}}

variants:
  by the back door:
    highwaymen.at: back yard
    highwaymen.route: [kitchen, strongbox]
  the drinkers join in:
    drinkers.joins: {side: guards, when: fighting}
