title: The O.K. Corral, 1881
description: >-
  Tombstone, 26 October. The Earps and Doc Holliday go to disarm five Cowboys in a narrow lot, and the two parties end
  up about 2 m apart.

# The numbers, the distance, the weapons and who ran are from the record. Readiness and skills are our judgement,
# set once and not adjusted to the result.
history:
  source: The figures usually given for the gunfight. Witnesses disagreed about much else.
  winner: lawmen
  figures:
    - {measure: shots, value: 30, about: true}
    - {measure: seconds, value: 30, about: true}
    - {measure: deaths, side: Cowboys, value: 3}
    - {measure: fled, side: Cowboys, value: 2}
    - {measure: deaths, side: lawmen, value: 0}
    - {measure: recovered, side: lawmen, value: 3}

rules:
  care: {lost_field_hours: 0}   # it was in the middle of town, and the fallen of both sides were seen to alike

map:
  positions:
    lot: [0, 0]
    sidewalk: [2, 0]
    Fremont Street: [9, 0]
    Fly's back door: [-3, 8]

sides:
  lawmen:
    care: physician
    at: sidewalk
    weapons: [revolver]
    ammunition: 12
    skills: {firearms: familiarity}
    members:
      Virgil Earp: {readiness: 2, leader: true, skills: {firearms: familiarity, leadership: familiarity}}   # a war veteran
      Wyatt Earp: {readiness: 2}
      Morgan Earp: {readiness: 1}
      Doc Holliday:
        readiness: 2
        weapons: [double-barrelled shotgun, revolver]
        ammunition: {double-barrelled shotgun: 2, revolver: 12}
  Cowboys:
    care: physician
    at: lot
    readiness: 1
    skills: {firearms: familiarity}
    exit: Fly's back door
    members:
      Frank McLaury: {weapons: [revolver], ammunition: 12}
      Billy Clanton: {weapons: [revolver], ammunition: 12}
      Tom McLaury: {weapons: [revolver], ammunition: 6}   # whether he was armed is disputed
      Ike Clanton: {orders: [withdraw]}                   # these two ran, and here they always try to
      Billy Claiborne: {orders: [withdraw]}

variants:
  Tom unarmed: {Tom McLaury.weapons: [], Tom McLaury.ammunition: }
  nobody runs:
    Ike Clanton: {weapons: [revolver], ammunition: 12}
    Billy Claiborne: {weapons: [revolver], ammunition: 12}
  all at once: {rules.round.results: simultaneous}
