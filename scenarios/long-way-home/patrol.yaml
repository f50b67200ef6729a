# The party. Each fight includes this, and adds where they start and what they are to do.
sides:
  patrol:
    armour: [steel helmet]
    weapons: [rifle, grenade]
    ammunition: {rifle: 8}
    skills: {firearms: familiarity}
    members:
      Sergeant Voss:
        readiness: {training: combat, experience: combat}
        skills: {firearms: expertise, leadership: expertise, tactics: familiarity}
        leader: true
      Kowal:
        readiness: {training: combat, experience: combat}
        weapons: [submachine gun, grenade]
        ammunition: {submachine gun: 60}
      Doc Amery:
        readiness: {training: combat, experience: trauma}
        skills: {first aid: expertise}
        weapons: [pistol]
        ammunition: {pistol: 8}
        doctrine: medic
      Brandt: {readiness: {training: combat, experience: combat}}
      Lindqvist: {readiness: {background: underclass, training: combat}}   # these two can gain experience
      Pike: {readiness: {training: combat}}
