map:
  grid: |
    ..............
    .####.####....
    ..............
    ..............
  scale: 4
sides:
  red:
    readiness: 2
    members: {raider: {count: 2, at: 'A3:A4', weapons: [grenade, pistol], doctrine: assault}}
  blue: {members: {gunner: {at: N3, weapons: [machine gun], doctrine: hold}}}
end: 4
seed: 5
run: 0
script:
  - {round: 1, initiative: {red: 1, blue: 2}}
  - {who: raider 2, toward: N3}
  - {who: raider 2, toward: N3}
  - {who: raider 1, toward: N3}
  - {who: raider 1, toward: N3}
  - {who: gunner, attack: raider 1, dice: [2, 6]}
  - {round: 2}
  - {who: gunner, attack: raider 2, dice: [1, 2]}
  - {who: raider 2, attack: gunner, dice: [4, 3]}
  - {who: raider 2, move: F2}
  - {who: raider 1, move: F3}
  - {round: 3}
  - {who: gunner, attack: raider 1, dice: [1, 3]}
  - {who: raider 1, throw: N3, with: grenade, dice: [4, 4]}
  - {who: raider 1, move: F1}
  - {who: raider 2, move: G1}
  - {end: round, expect: {outcome: red}}
