title: Stalking a sentry
description: >-
  Two commandos creep up on a sentry in the dark, under graded surprise. They win if he is down before he can reach the
  alarm bell.

darkness: true
rules:
  surprise: {system: graded}

map:
  positions:
    treeline: {at: [0, 0], cover: 1, concealment: 3}
    woodpile: {at: [12, 6], cover: 2, concealment: 2}
    shadows: {at: [24, 2], concealment: 2}   # just behind him
    gate: [26, 2]
    bell: [32, -4]
  paths:
    - {between: [treeline, woodpile], concealment: 1}
    - [woodpile, shadows]                    # bare gravel, where he may notice them
    - [shadows, gate]
    - [gate, bell]

sides:
  commandos:
    at: treeline
    weapons: [knife]
    skills: {stealth: familiarity, melee: expertise}
    route: [woodpile, shadows]
    orders:
      - {move: , if: hidden}
      - {doctrine: brawl, unless: hidden}
    members:
      Sergeant Okafor: {readiness: 3}
      Private Lindqvist: {readiness: 2}
  camp:
    members:
      sentry:
        at: gate
        readiness: 1
        weapons: [bolt-action rifle]
        skills: {observation: familiarity}
        alertness: unready
        orders:
          - {move: bell, once: enemy_seen}
          - attack

# The ambush check is made when both are behind him. If he sees them first, there is none.
surprise: {by: commandos, when: {at: {who: commandos, place: shadows, count: 2}}}

end:
  rounds: 20
  objectives:
    # He rings only if he has seen or felt something.
    - {side: camp, when: {at: {who: sentry, place: bell}, any: [enemy seen, fighting]}}

variants:
  dozing: {sentry.alertness: relaxed}
  alert: {sentry.alertness: alert}
  expecting them: {sentry.alertness: cautious}
  opposed surprise: {rules.surprise.system: opposed}
