# Ready-made order lists, in the same language as a scenario's `orders`. All are house rules.

# What people do without orders: fight sensibly, and press for a decision.
default:
  - evade
  - {give_orders: as needed}
  - {doctrine: fight from cover}
  - {reload: as needed}
  - {hold: , if: {in_cover: true, shot: 10}}   # most turns end here, so it comes early
  - {doctrine: look after yourself}
  - {attack: , needs: 12, if: {enemy_within: 3}}
  - {advance: , needs: 10, unless: {hidden: true, enemy_seen: false}}
  - attack
  - {watch: , unless: enemy_seen}

# Stay put, and shoot whoever comes.
hold:
  - evade
  - {give_orders: as needed}
  - {take_cover: , needs: 12, if: {in_cover: false, enemy_in_sight: true}, unless: {enemy_within: 5}}
  - throw
  - {attack: , needs: 12}
  - {take_cover: , if: {in_cover: false, under_fire: true, enemy_in_sight: true}, unless: {any: [{shot: 12}, {enemy_within: 5}]}}
  - {take_cover: , needs: 12, if: {enemy_in_sight: false, hidden: false, fighting: true}}
  - {doctrine: look after yourself}
  - attack
  - {overwatch: , unless: enemy_in_sight}
  - {watch: , unless: enemy_in_sight}

# Follow any route, and then close right in, firing on the way.
assault:
  - evade
  - throw
  - {attack: , needs: 8}
  - {attack: , if: {enemy_within: 5}}
  - {give_orders: as needed, if: {actions: 2}}
  - {attack: , needs: 12, if: {actions: 2}}
  - {reload: as needed}
  - {move: , unless: {enemy_within: 10}}
  - {charge: , unless: {shot: 8}}
  - attack

# Half of each team moves while the other half fires, by turns.
fire and movement:
  - evade
  - throw
  - {attack: , needs: 8}
  - {attack: , if: {enemy_within: 5}}
  - {give_orders: as needed, if: {actions: 2}}
  - {attack: , unless: my_bound}
  - {suppress: , unless: my_bound}
  - {reload: as needed}
  - {move: , if: {any: [my_bound, not enemy_seen]}, unless: {enemy_within: 10}}
  - {advance: , needs: 8, if: {any: [my_bound, not enemy_in_sight]}, unless: {shot: 8}}
  - attack

# Lie still until there is a fair shot or the hiding is over, and then hold.
ambush:
  - {attack: , needs: 10, if: hidden}
  - {hold: , if: {hidden: true, fighting: false}}
  - {doctrine: hold}

# Walk the route together, at a move a round and looking about, until there is trouble.
patrol:
  - {doctrine: default, once: {any: [enemy_seen, fighting]}}
  - {move: , unless: {any: [moved, enemy_seen, fighting]}}
  - {watch: , unless: enemy_seen}

# Get away, behind smoke if there is any, firing only with actions to spare.
break contact:
  - evade
  - {throw: , with: smoke grenade, if: enemy_in_sight, unless: {enemy_within: 10}}
  - {give_orders: as needed, if: {actions: 3}}
  - {attack: , if: {actions: 2}}
  - withdraw
  - attack
  - {reload: as needed}
  - {treat: , unless: enemy_in_sight}
  - {overwatch: , unless: enemy_in_sight}

# Hit whoever is nearest, with whatever comes to hand.
brawl:
  - evade
  - {attack: nearest, needs: 12}
  - {pick_up: , unless: {enemy_within: 2}}
  - charge
  - {attack: nearest}

# Keep out of it. Bystanders have no enemies until they join a side.
bystander:
  - evade
  - {doctrine: default, once: enemy_seen}
  - {withdraw: , if: fighting, until: enemy_seen}
  - {take_cover: , if: fighting, until: enemy_seen}
  - {move: , unless: fighting}

# Parts that the others share.
fight from cover:
  - {take_cover: , needs: 10, if: {in_cover: false, enemy_in_sight: true}, unless: {enemy_within: 5}}
  - throw
  - {attack: , needs: 10}

look after yourself:
  - {reload: as needed}
  - {recover: , unless: enemy_in_sight}
  - {treat: , if: {any: [in_cover, not enemy_in_sight]}, unless: {any: [{shot: 10}, {enemy_within: 10}]}}
  - pick_up
