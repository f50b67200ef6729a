# Ready types of people. Every figure here is our estimate, and none is the game's own.
# Readiness is a point each for a hard background, for training, and for experience: the comments say which.

types:
  character:
    about: A blank sheet, for a player's character or a boss. Give them weapons and skills.
    member:
      readiness: 2 # any two
  recruit:
    about: Fresh from basic training, with a rifle and little skill.
    member:
      readiness: 1 # training
      weapons: [rifle]
      armour: [steel helmet]
  soldier:
    about: Trained and equipped, but not yet tried in battle.
    member:
      readiness: 1 # training
      skills: {firearms: familiarity}
      weapons: [assault rifle, knife]
      armour: [helmet, flak jacket]
  veteran:
    about: A soldier who has been under fire, and shoots well.
    member:
      readiness: 2 # training, experience
      skills: {firearms: expertise, first aid: familiarity}
      weapons: [assault rifle, knife]
      armour: [helmet, flak jacket]
  sergeant:
    about: A veteran who leads, and whose orders steady the others.
    member:
      readiness: 2 # training, experience
      skills: {firearms: expertise, leadership: expertise, tactics: familiarity}
      weapons: [assault rifle, knife]
      armour: [helmet, flak jacket]
      leader: true
  machine gunner:
    about: A soldier with a machine gun, to keep heads down.
    member:
      readiness: 1 # training
      skills: {firearms: familiarity}
      weapons: [machine gun, pistol]
      armour: [helmet, flak jacket]
  marksman:
    about: A seasoned shot with a sniper rifle, best kept far away.
    member:
      readiness: 2 # training, experience
      skills: {firearms: expertise, stealth: familiarity, observation: familiarity}
      weapons: [sniper rifle, pistol]
  medic:
    about: Expert at first aid, with only a pistol. On a side with care, goes to the dying.
    member:
      readiness: 1 # training
      skills: {first aid: expertise}
      weapons: [pistol]
      armour: [helmet, flak jacket]
      doctrine: medic
  police officer:
    about: Trained with a pistol and a baton, and wearing a vest.
    member:
      readiness: 1 # training
      skills: {firearms: familiarity, melee: familiarity}
      weapons: [pistol, club]
      armour: [ballistic vest]
  guard:
    about: A watchman with a revolver and a short course behind him, who holds his post.
    member:
      readiness: 1 # training
      weapons: [revolver]
      doctrine: hold
  thug:
    about: A street tough with a club and no gun.
    member:
      readiness: 1 # background
      skills: {melee: familiarity}
      weapons: [club]
  gunman:
    about: A hardened criminal who has used a pistol before.
    member:
      readiness: 2 # background, experience
      skills: {firearms: familiarity}
      weapons: [pistol, knife]
  bystander:
    about: An unarmed civilian on nobody's side.
    neutral: true
    member:
      readiness: 0
