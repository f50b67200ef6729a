title: The back room
map:
  grid: |
    ###########
    #a.#....#.#
    #..#....#.#
    #..#....+.#
    #...c...###
    ###########
  legend: {a: hall, c: corner, +: {terrain: door, name: hatch}}
  smoke: [{at: G2, radius: 2 m}]
sides:
  callers: {members: {Ann: {at: hall, readiness: 3}}}
  hosts: {members: {Bob: {at: I4, readiness: 3}}}
script:
  - {round: 1}
  - {who: Bob, open: hatch}
  - {round: 2}
  - {who: Ann, toward: corner}
  - {who: Ann, move: corner}
