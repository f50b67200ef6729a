# Ready-made order lists, in the same language as a scenario's `orders`. All are house rules.

# What people do without orders: fight sensibly, and press for a decision.
default:
  - evade
  - sneak
  - {delay: as needed}
  - call_fire
  - throw
  - make_way
  - {give_orders: as needed, unless: {actions: 2, not: {any: [moved, {actions: 3}, {shot: 10}]}}}   # a step may bring a shot
  - {pick_up: , unless: {any: [has_gun, {enemy_within: 5}]}}
  - {surrender: as needed}
  - {withdraw: as needed}
  - pull_back
  - {charge: as needed, unless: has_gun}
  - {reload: as needed, if: {in_cover: false, attacked: true}}
  - {advance: as needed, if: {in_cover: false, enemy_in_sight: true}}
  - {attack: dangerous, needs: 10}
  - {reload: as needed}
  - {treat: , if: {attacked: true, in_cover: true, shot: 10}, unless: {enemy_within: 10}}
  - {hold: , if: {attacked: true, in_cover: true, shot: 10}, unless: {any: [{enemy_within: 15}, {lull: 6}, outnumbering]}}   # most turns end here
  - {doctrine: look after yourself}
  - {attack: dangerous, needs: 12, if: {enemy_within: 3}}
  - {advance: as needed}
  - {give_orders: as needed, unless: {shot: 10}}
  - {attack: dangerous}
  - {treat: , if: {wounded: me}, unless: {enemy_within: 3}}
  - {treat: , unless: {any: [{shot: 12}, {enemy_within: 10}]}}   # with nothing else to do, they may step over to a friend
  - {doctrine: keep watch}

# As a member's `doctrine`, the orders that the scenario's objectives give come first.
objective:
  - {doctrine: default}
# Stay put, and shoot whoever comes.
hold:
  - evade
  - {surrender: as needed}
  - {give_orders: as needed, unless: {actions: 2, not: {any: [moved, {actions: 3}, {shot: 10}]}, under_fire: true}}
  - call_fire
  - throw
  - {charge: as needed, unless: has_gun}
  - {advance: as needed, within: 10, if: {in_cover: false, enemy_in_sight: true, has_gun: true, hidden: false}}
  - {attack: dangerous, needs: 10}
  - {doctrine: look after yourself}
  - {attack: dangerous, needs: 12, if: {enemy_within: 3}}
  - {advance: as needed, once: {outnumbering: true, lull: 10}, if: outnumbering}   # to finish a fight that is as good as won
  - {advance: as needed, once: {enemy_pinned: 8, lull: 6}, if: {enemy_pinned: 1}}
  - {advance: as needed, if: {outnumbering: true, enemy_within: 15, enemy_in_sight: false, lull: 3}}
  - {advance: as needed, within: 10, if: {fighting: true, hidden: false}, unless: {in_cover: true, shot: 10}}
  - {advance: as needed, within: 30, if: {losses: a third, hidden: false}, unless: {shot: 12}}   # to the friends who are left
  - {advance: as needed, if: {has_gun: false, in_cover: false, enemy_in_sight: true, any: [under_fire, closing_in]}}   # with nowhere to hide
  - {advance: as needed, within: 10, until: {round: 3}, unless: {any: [enemy_seen, fighting]}}   # to a window or cover
  - {take_cover: , needs: 12, if: {enemy_in_sight: false, hidden: false, fighting: true}, unless: {wounded: me}}
  - {give_orders: as needed, unless: {shot: 10}}
  - {attack: dangerous}
  - {doctrine: keep watch}

# Never leave the spot, but to get away from a grenade.
stand fast:
  - evade
  - {give_orders: as needed}
  - call_fire
  - throw
  - {attack: dangerous, needs: 12}
  - {reload: as needed}
  - {treat: , unless: {any: [{shot: 11}, {enemy_within: 10}]}}
  - {attack: dangerous}
  - {treat: , if: {wounded: me}}
  - {doctrine: keep watch}

# Follow any route, and then close in, firing on the way.
assault:
  - evade
  - call_fire
  - throw
  - {attack: dangerous, needs: 8}
  - {pull_back: , if: {wounded: me}, unless: {any: [{shot: 12}, {enemy_within: 10}]}}
  - {attack: dangerous, needs: 11, if: {enemy_within: 5, any: [{shot: 10}, {not: {actions: 2}}]}}
  - {treat: , if: {wounded: me, not: treated}, unless: {any: [{shot: 10}, {enemy_within: 5}]}}
  - {give_orders: as needed, if: {actions: 2}, unless: {shot: 10, attacked: false, not: {actions: 3}}}
  - {attack: dangerous, needs: 12, if: {actions: 2}, unless: {enemy_within: 5, not: moved}}   # a step may better it
  - {reload: as needed, unless: {enemy_in_sight: true, not: {any: [{shot: 10}, {actions: 2}]}}}   # or they would never move
  - {doctrine: press on}

# Half of each team moves while the other half fires, by turns.
fire and movement:
  - evade
  - {doctrine: default, if: {any: [not has_gun, {enemy_within: 10}, {wounded: me, not: treated}, {losses: half}]}}
  - {hold: , if: {any: [not has_gun, {enemy_within: 10}, {wounded: me, not: treated}, {losses: half}]}}
  - {withdraw: as needed}
  - call_fire
  - throw
  - {attack: dangerous, needs: 8}
  - {attack: dangerous, needs: 12, if: {enemy_within: 5}}
  - {give_orders: as needed, if: {actions: 2}}
  - {attack: dangerous, unless: my_bound}
  - {suppress: , unless: my_bound}
  - {reload: as needed, unless: {my_bound: true, enemy_in_sight: true, not: {any: [{shot: 10}, {actions: 2}]}}}
  - {doctrine: press on, if: {any: [my_bound, not enemy_in_sight]}}
  - {attack: dangerous}

# Lie still until there is a fair shot or the hiding is over. Then hold, or with no gun, rush out.
ambush:
  - evade
  - {attack: dangerous, needs: 10, if: hidden}
  - {hold: , if: {hidden: true, fighting: false}}
  - {doctrine: default, unless: has_gun}
  - {hold: , unless: has_gun}
  - {attack: dangerous, needs: 10, unless: {any: [under_fire, {actions: 2}]}}   # the volley comes before a move to cover
  - {doctrine: hold}

# Walk the route together, at a move a round and looking about, until there is trouble.
patrol:
  - {doctrine: default, once: enemy_seen}
  - {hold: , once: enemy_seen}
  - {doctrine: default, if: {any: [under_fire, {fighting: true, not: {lull: 3}}]}}   # a mine, or a shot from nowhere
  - {move: , unless: {any: [moved, under_fire, {fighting: true, not: {lull: 3}}]}}
  - {watch: , unless: enemy_seen}

# Get away, behind smoke if there is any, firing only with actions to spare.
break contact:
  - evade
  - {throw: , with: smoke grenade, if: enemy_in_sight, unless: {enemy_within: 10}}
  - {give_orders: as needed, if: {actions: 3}}
  - {attack: dangerous, if: {actions: 2}}
  - withdraw
  - {attack: dangerous}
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
  - {move: , unless: fighting}

# Stay out of harm's way, and fight only from cover or when cornered.
keep safe:
  - evade
  - {attack: dangerous, needs: 12, if: {enemy_within: 3}}
  - {surrender: as needed}
  - {take_cover: as needed, unless: {in_cover: true, shot: 12}}
  - {give_orders: as needed}
  - {attack: dangerous, needs: 12}
  - {reload: as needed}
  - {treat: , unless: {enemy_within: 10}}
  - {doctrine: keep watch, if: has_gun}

# Go to the dying when it is safe enough, and otherwise fight as anyone would. Only a side with care has any dying.
medic:
  - evade
  - {treat: dying}
  - {doctrine: default}

# Parts that the others share.
fight from cover:
  - {take_cover: , needs: 10, if: {in_cover: false, enemy_in_sight: true}, unless: {enemy_within: 5}}
  - call_fire
  - throw
  - {attack: dangerous, needs: 10}

look after yourself:
  - {reload: as needed}
  - {recover: , unless: enemy_in_sight}
  - {treat: , if: {any: [in_cover, not enemy_in_sight]}, unless: {any: [{shot: 10}, {enemy_within: 10}]}}
  - {treat: , if: {wounded: me, attacked: true}, unless: {any: [{shot: 11, enemy_within: 5}, {shot: 12, enemy_within: 3, not: {lull: 6}}]}}
  - {treat: , if: wounded, unless: {any: [{shot: 10}, {shot: 11, enemy_within: 30}, {shot: 12, enemy_within: 3}]}}
  - pick_up

press on:
  - {move: , unless: {any: [closing_in, {enemy_within: 10}, {enemy_in_sight: true, enemy_within: 20}]}}
  - {charge: , if: enemy_seen, unless: {enemy_within: 30}}   # or a rifleman would be content with a long shot
  - {charge: , if: {attacked: true, in_cover: false, enemy_in_sight: true}, unless: {enemy_within: 15}}   # or stand in the open
  - {charge: , if: closing_in, unless: enemy_seen}   # or a rush that lost sight of them would turn back
  - {advance: , needs: 8}
  - {attack: dangerous, needs: 12}
  - {treat: , if: wounded}
  - {attack: dangerous}

keep watch:
  - {overwatch: as needed, if: on_guard}
  - {treat: , if: attacked}
  - {watch: , unless: enemy_in_sight}
