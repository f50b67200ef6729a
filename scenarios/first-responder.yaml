title: The first responder
description: >-
  A man with a knife has hurt two people in a market. The shoppers have Readiness 0, and stand and stare unless someone
  tells them what to do. An off-duty paramedic tries to get all six out before the police come.

map:
  positions:
    fish stall: [0, 0]
    fountain: [14, 0]
    flower stall: [18, 8]
    arcade: [28, 4]
    street: [40, 4]
  paths:
    - [fish stall, fountain]
    - [fountain, flower stall]
    - [fountain, arcade]
    - [flower stall, arcade]
    - [arcade, street]

sides:
  public:
    orders: [{move: street}]
    members:
      paramedic:
        at: arcade
        background: waged
        training: physician
        experience: trauma
        skills: {presence: expertise, first aid: expertise}   # Presence is what lets her give orders
        orders:
          - {give_orders: as needed}
          - {attack: , if: {enemy_within: 2}}
          - {treat: victim}
      victim: {count: 2, at: fountain, readiness: 0, wounds: [left leg]}
      shopper: {count: 4, at: flower stall, readiness: 0}
  police:
    allies: [public]
    members:
      constable: {count: 2, at: street, readiness: 2, weapons: [club], skills: {melee: familiarity}, arrives: 2d6+2}
  attacker:
    members:
      knifeman: {at: fish stall, readiness: 1, weapons: [knife], skills: {melee: familiarity}, doctrine: brawl}

end:
  rounds: 40
  objectives:
    - {side: public, escape: street, count: 6}
    - {side: public, protect: public}   # lost if any of them is struck down

variants:
  nobody takes charge:   # she goes straight to the wounded
    paramedic.orders: [{attack: , if: {enemy_within: 2}}, {treat: victim}]
  police close by: {constable.arrives: 2}
