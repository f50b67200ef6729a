# A scenario to make your own. Only `sides` is needed; distances are metres.
#   skirmish check FILE     finds mistakes
#   skirmish run FILE       tells one fight; add --explain for every die
#   skirmish batch FILE     gives the odds
#   skirmish compare FILE   sets the variants at the bottom side by side
title: The guard post
description: Three raiders cross a field to take a post held by two guards.

# Common weapons and armour are built in: see `skirmish odds --catalogue`. Add your own here.
weapons:
  old rifle: {attack: fire, harm: bullet, rating: 3, range: 50, magazine: 5}

# Leave the map out, and the sides start 20 m apart on open ground.
map:
  positions:                  # cover is 0 to 3, and is taken off each shot at someone there
    trees: {at: [0, 0], cover: 1}
    ditch: {at: [20, 15], cover: 2}
    field: {at: [20, 0]}
    post: {at: [40, 0], cover: 2}
  paths:                      # where one can walk
    - [trees, ditch]
    - [trees, field]
    - [ditch, post]
    - [field, post]
  lines:                      # who can fire on whom, both ways
    - [trees, field]
    - [trees, ditch]
    - [trees, post]
    - [field, post]
    - {between: [ditch, post], cover: {post: 0}}    # the ditch flanks the post

sides:
  raiders:
    at: trees                 # a key on the side is a default for its members
    members:
      Sergeant Okafor:
        readiness: 3          # 0 to 3: the number of actions in a round
        leader: true
        skills: {firearms: expertise, leadership: familiarity}    # expertise is +3, familiarity +1
        weapons: [carbine, knife]                                 # the first is in hand
      raider:
        count: 2              # raider 1 and raider 2; dice such as 1d4+1 work too
        readiness: 2
        skills: {firearms: familiarity}
        weapons: [carbine]
  guards:
    members:
      guard:
        count: 2
        at: post
        readiness: 2
        skills: {firearms: familiarity}
        weapons: [old rifle]
        armour: [helmet]
        orders: [attack]      # a priority list: these two never move. With none, people fight sensibly.

surprise: {by: raiders}       # leave this out when both sides are ready

variants:                     # each changes some values, named by their paths
  three guards: {guard.count: 3}
  dozing guards: {guard.alertness: relaxed}
