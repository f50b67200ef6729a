# The survivors of fight 0 of seed 1.
format: 1
weapons: {musket: {attack: fire, harm: bullet, rating: 2, range: 32.004, magazine: 1}}
sides:
  red:
    members:
      Zoë:
        readiness: 2
        skills: {firearms: expertise}
        armour: [helmet]
        weapons: [musket]
        ammunition: {musket: 4}
  blue:
    members:
      raider 1: {readiness: 2, weapons: [pistol], wounds: [left leg]}
      raider 2: {readiness: 1, weapons: [pistol], wounds: [left leg]}
