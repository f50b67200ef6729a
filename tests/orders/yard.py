"""An open yard with a rifle at each end, and an enemy who cannot hit."""

from orders.fights import fight

HARMLESS = "{firearms: -9, melee: -9, brawling: -9, archery: -9}"

YARD = f"""
weapons:
  dud: {{attack: fire, harm: fragment, rating: 1, range: 50, skill: throwing, blast: 9, fuse: 1, dm: -20}}
map:
  scale: 2
  grid: |
    ........................
    ........................
    ........................
    ........................
    ........................
sides:
  red: {{members: {{Ann: {{at: B3, readiness: 2, weapons: [rifle], skills: {{firearms: 1}}}}}}}}
  blue:
    skills: {HARMLESS}
    members: {{Bob: {{at: W3, readiness: 2, weapons: [rifle], armour: [plate carrier], orders: [attack]}}}}
end: {{rounds: 4}}
"""


def yard(*rows, **changes):
    return fight(YARD, **({"map__grid": "\n".join(rows)} if rows else {}), **changes)
