title: Brécourt Manor, 1944
description: >-
  Normandy, 6 June. Twenty-three paratroopers attack four field guns dug in along a hedgerow ditch, held by about sixty
  men with four machine guns. They get into the ditch at one end, and take the guns one at a time.

# The strengths, the guns and the plan are from the record. The distances, Readiness, skills, and how the sixty were
# spread are our judgement, set once and not adjusted to the result.
history:
  source: Wikipedia, "Brécourt Manor Assault"
  winner: paratroopers
  figures:
    - {measure: deaths, side: paratroopers, value: 4}
    - {measure: recovered, side: paratroopers, value: 2}
    - {measure: deaths, side: battery, value: 20, about: true}
    - {measure: captured, side: battery, value: 12}

rules:
  morale: {enabled: true}

map:
  positions:
    lane: {at: [-60, 30], cover: 1}
    base of fire: {at: [-20, 45], cover: 2, concealment: 2}
    hedge corner: {at: [-25, 0], cover: 2, concealment: 2}
    first gun: {at: [0, 0], cover: 2}
    second gun: {at: [30, 0], cover: 2}
    third gun: {at: [60, 0], cover: 2}
    fourth gun: {at: [90, 0], cover: 2}
    far hedgerow: {at: [60, -120], cover: 2}
    manor: {at: [150, -120], cover: 3}
  paths:
    - [lane, base of fire]
    - [lane, hedge corner]
    - [base of fire, hedge corner]
    - [hedge corner, first gun]
    - {between: [first gun, second gun], moves: 3}   # along the ditch, with no stops in the open
    - {between: [second gun, third gun], moves: 3}
    - {between: [third gun, fourth gun], moves: 3}
    - [fourth gun, manor]
    - [far hedgerow, manor]
  lines:   # each gun pit sees only its neighbours, and has less cover along the ditch than across it
    - {between: [hedge corner, first gun], cover: {first gun: 1}}
    - {between: [first gun, second gun], cover: {first gun: 1, second gun: 1}}
    - {between: [second gun, third gun], cover: {second gun: 1, third gun: 1}}
    - {between: [third gun, fourth gun], cover: {third gun: 1, fourth gun: 1}}
    - [base of fire, first gun]
    - [base of fire, second gun]
    - [far hedgerow, second gun]
    - [far hedgerow, third gun]
    - [far hedgerow, fourth gun]

templates:
  paratrooper:   # two years of training, and a first night of combat
    readiness: 2
    weapons: [rifle, grenade]
    ammunition: {grenade: 2}
    armour: [steel helmet]
    skills: {firearms: familiarity, throwing: familiarity, esprit de corps: familiarity}
    doctrine: assault
    route: [hedge corner, first gun, second gun, third gun, fourth gun]
  officer: {like: paratrooper, skills: {leadership: familiarity, tactics: familiarity}}
  artilleryman: {readiness: 1, weapons: [bolt-action rifle], alertness: unready}
  infantryman: {readiness: 1, weapons: [bolt-action rifle], skills: {firearms: familiarity}}

sides:
  paratroopers:
    care: physician   # both armies had surgeons, and how soon they came is left at the usual figure
    like: paratrooper
    at: hedge corner
    exit: lane
    members:
      Winters: {like: officer, leader: true, skills: {leadership: expertise, tactics: expertise}}
      Compton: {like: officer}
      trooper: {count: 7}
      machine gunner: {count: 2, at: base of fire, weapons: [machine gun], ammunition: 500, doctrine: hold}
      loader: {count: 2, at: base of fire, doctrine: hold}
      # Ten more came up once the attack was under way.
      Speirs: {like: officer, at: lane, arrives: {down: second crew}}
      reinforcement: {count: 9, at: lane, arrives: {down: second crew}}
  battery:
    care: physician
    doctrine: hold
    armour: [steel helmet]
    exit: manor
    members:
      first crew: {like: artilleryman, count: 8, at: first gun}
      second crew: {like: artilleryman, count: 8, at: second gun}
      third crew: {like: artilleryman, count: 8, at: third gun}
      fourth crew: {like: artilleryman, count: 8, at: fourth gun}
      battery officer: {like: artilleryman, readiness: 2, at: third gun, skills: {leadership: familiarity}}
      ditch gunner: {like: infantryman, at: first gun, weapons: [machine gun]}
      hedgerow gunner: {like: infantryman, count: 3, at: far hedgerow, weapons: [machine gun]}
      sergeant: {like: infantryman, readiness: 2, at: far hedgerow, skills: {leadership: familiarity}}
      infantryman: {like: infantryman, count: 22, at: far hedgerow}

surprise: {by: paratroopers, method: tactics}

end:
  rounds: 100
  objectives:   # all four guns silenced
    - side: paratroopers
      when: [{down: first crew}, {down: second crew}, {down: third crew}, {down: fourth crew}]

variants:
  no surprise: {surprise: }
  no base of fire: {machine gunner.count: 0, loader.count: 0}
  to the last man: {rules.morale.enabled: false}
