# Common weapons and armour. Every figure here is a house estimate, and none is the game's own.
# A scenario's `weapons` and `armour` add to these, or replace them by name.

weapons:
  unarmed: {attack: brawl, harm: blunt, rating: 1}
  knuckleduster: {attack: brawl, harm: blunt, rating: 1, dm: 1}
  knife: {attack: melee, harm: blade, rating: 1}
  club: {attack: melee, harm: blunt, rating: 1}
  bayonet: {attack: melee, harm: blade, rating: 2}
  sword: {attack: melee, harm: blade, rating: 2, dm: 1}
  axe: {attack: melee, harm: blade, rating: 2}
  spear: {attack: melee, harm: blade, rating: 2}

  stone: {attack: fire, harm: blunt, rating: 1, range: 5, longest: 35, skill: throwing}
  bow: {attack: fire, harm: blade, rating: 1, range: 20, skill: archery}
  crossbow: {attack: fire, harm: blade, rating: 2, range: 25, magazine: 1}

  pistol: {attack: fire, harm: bullet, rating: 2, range: 10, magazine: 8}
  revolver: {attack: fire, harm: bullet, rating: 2, range: 10, magazine: 6}
  shotgun: {attack: fire, harm: fragment, rating: 2, range: 15, dm: 1, magazine: 5}
  double-barrelled shotgun: {attack: fire, harm: fragment, rating: 2, range: 15, dm: 1, magazine: 2}
  sawn-off shotgun: {attack: fire, harm: fragment, rating: 2, range: 5, dm: 1, magazine: 2}
  musket: {attack: fire, harm: bullet, rating: 2, range: 25, magazine: 1}
  carbine: {attack: fire, harm: bullet, rating: 2, range: 50, magazine: 15}
  rifle: {attack: fire, harm: bullet, rating: 3, range: 100, magazine: 8}
  bolt-action rifle: {attack: fire, harm: bullet, rating: 3, range: 100, magazine: 5}
  sniper rifle: {attack: fire, harm: bullet, rating: 4, range: 300, magazine: 5}

  submachine gun: {attack: fire, harm: bullet, rating: 2, range: 25, automatic: true, magazine: 30}
  assault rifle: {attack: fire, harm: bullet, rating: 3, range: 75, automatic: true, magazine: 30}
  machine gun: {attack: fire, harm: bullet, rating: 3, range: 100, automatic: true, magazine: 100}
  heavy machine gun: {attack: fire, harm: bullet, rating: 4, range: 200, automatic: true, magazine: 100}

  grenade: {attack: fire, harm: fragment, rating: 2, range: 15, longest: 35, skill: throwing, blast: 6, fuse: 1}
  smoke grenade: {attack: fire, harm: blunt, rating: 1, range: 15, longest: 35, skill: throwing, smoke: 8, fuse: 1}
  silenced pistol: {attack: fire, harm: bullet, rating: 1, range: 10, magazine: 8, noise: 10}
  mortar: {attack: fire, harm: fragment, rating: 3, range: 500, skill: observation, indirect: true, blast: 12, fuse: 4, shells: 4, scatter: 30}
  artillery: {attack: fire, harm: fragment, rating: 4, range: 500, skill: observation, indirect: true, blast: 25, fuse: 10, shells: 6, scatter: 60, dm: 1}
  mine: {attack: fire, harm: fragment, rating: 3, range: 1, longest: 2, blast: 1, share: {head: 5, torso: 15, limbs: 80}, legs: 90}

armour:
  steel helmet: {head: 1}
  helmet: {head: 2}
  heavy clothing: {torso: 1, limbs: 1}
  flak jacket: {torso: 1}
  ballistic vest: {torso: 2}
  plate carrier: {torso: 3}
  riot gear: {head: 1, torso: 1, limbs: 1}
  bomb suit: {head: 3, torso: 3, limbs: 3}
