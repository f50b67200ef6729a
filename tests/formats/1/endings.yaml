# How each of the scripts ended in the release that saved it, and the total of each throw on the way.
arms-length-in-the-dark:
  outcome: draw
  rounds: 3
  totals: [4, 7, 8, 5, 7, 6]
  people:
    Ann: unhurt, in action, at cellar, 3 shots
    Bob: unhurt, in action, at cellar, 3 shots
assault-round-a-machine-gun:
  outcome: red
  rounds: 3
  totals: [8, 3, 5, 4, 6, 7]
  people:
    raider 1: unhurt, in action, at F1, 1 shots
    raider 2: unhurt, in action, at G1, 1 shots
    gunner: KIA, down, at N3, 15 shots, head
broken-man-takes-command:
  outcome: blue
  rounds: 3
  totals: [5, 8, 12, 7, 10, 5, 16, 10]
  people:
    Ann: INC, down, at west, 2 shots, left leg
    chief: INC, down, at east, 0 shots, left leg
    Bob: WIA, in action, at east to rear 2/14, 1 shots, right leg
    Dee: unhurt, in action, at east, 3 shots
cautious-walk-past-a-hider:
  outcome: draw
  rounds: 4
  totals: [10, 5]
  people:
    Ann: unhurt, in action, at gate, 0 shots
    Bob: unhurt, in action, at bush, 0 shots
digit-in-the-legend:
  outcome: draw
  rounds: 3
  totals: [12, 5, 9, 6, 7, 6]
  people:
    Ann: unhurt, in action, at A1, 3 shots
    Bob: WIA, in action, at E1, 3 shots, left arm
doubled-door:
  outcome: draw
  rounds: 3
  totals: []
  people:
    Ann: unhurt, in action, at A2, 0 shots
    Bob: unhurt, in action, at D2, 0 shots
escaping-by-a-held-exit:
  outcome: red
  rounds: 2
  totals: [8]
  people:
    Ann: unhurt, escaped, at gate, 0 shots
    Bob: unhurt, in action, at gate, 1 shots
glance-at-an-ambusher:
  outcome: blue
  rounds: 1
  totals: [8, 7, 13]
  people:
    Ann: INC, down, at yard, 1 shots, left leg
    Bob: unhurt, in action, at east, 1 shots
graded-surprise-of-the-cautious:
  outcome: red
  rounds: 2
  totals: [12, 10]
  people:
    Ann: unhurt, in action, at D3, 2 shots
    Bob: INC, down, at F1, 0 shots, left arm, left arm
minefield:
  outcome: draw
  rounds: 3
  totals: []
  people:
    sapper 1: KIA, down, at D2, 0 shots, torso
    sapper 2: WIA, in action, at I1, 0 shots, left leg, right leg
    sapper 3: WIA, in action, at I2, 0 shots, left leg
    Bob: unhurt, in action, at J3, 0 shots
morale-of-a-losing-side:
  outcome: draw
  rounds: 3
  totals: [9, 6, 7, 11, 14, 4, 9, 7, 12, 10, 10, 8, 9, 7, 14, 15]
  people:
    guard 1: unhurt, in action, at west, 3 shots
    guard 2: unhurt, in action, at west, 3 shots
    raider 1: INC, down, at east, 2 shots, head
    raider 2: WIA, in action, at east, 3 shots, left leg
    raider 3: WIA, in action, at east, 3 shots, right leg, left arm, right arm, right leg
one-watch-finds-several:
  outcome: draw
  rounds: 3
  totals: [10, 9, 9, 10, 4, 8]
  people:
    Ann: unhurt, in action, at west, 3 shots
    lurker 1: unhurt, in action, at east, 0 shots
    lurker 2: unhurt, in action, at east, 0 shots
    lurker 3: unhurt, in action, at east, 0 shots
pasted-grid:
  outcome: draw
  rounds: 3
  totals: [12, 6, 9, 7, 7, 7]
  people:
    Ann: unhurt, in action, at C1, 3 shots
    Bob: WIA, in action, at C2, 3 shots, left arm
ragged-grid:
  outcome: draw
  rounds: 3
  totals: [12, 6, 9, 7, 7, 7]
  people:
    Ann: unhurt, in action, at D4, 3 shots
    Bob: WIA, in action, at G4, 3 shots, left arm
range-waived-in-the-dark:
  outcome: draw
  rounds: 2
  totals: [5, 3, 4, 7]
  people:
    Ann: unhurt, in action, at A1, 2 shots
    Bob: unhurt, in action, at B1, 2 shots
relaxed-watchers-look-again:
  outcome: red
  rounds: 2
  totals: [5, 5, 9, 9, 13]
  people:
    sentry 1: unhurt, in action, at west, 1 shots
    sentry 2: unhurt, in action, at west, 1 shots
    Bob: INC, down, at east, 0 shots, right leg
several-break-in-one-round:
  outcome: draw
  rounds: 3
  totals: [15, 15, 11, 14, 8, 7, 10]
  people:
    Ann: unhurt, in action, at west, 3 shots
    chief: unhurt, in action, at east to rear 4/6, 0 shots
    raider 1: unhurt, in action, at east, 0 shots
    raider 2: KIA, down, at east, 0 shots, head
    raider 3: WIA, in action, at east to rear 4/6, 0 shots, left arm
    raider 4: WIA, in action, at east to rear 4/6, 0 shots, head
start-on-both-sides-of-a-wall:
  outcome: draw
  rounds: 2
  totals: [6, 9, 5, 6, 7, 9]
  people:
    raider 1: unhurt, in action, at C2, 0 shots
    raider 2: unhurt, in action, at B2, 0 shots
    raider 3: unhurt, in action, at C1, 0 shots
    Bob: unhurt, in action, at H2, 0 shots
starting-squares-overflow:
  outcome: red
  rounds: 1
  totals: [10, 5, 14]
  people:
    guard 1: unhurt, in action, at A2, 0 shots
    guard 2: unhurt, in action, at A1, 1 shots
    guard 3: unhurt, in action, at B2, 1 shots
    guard 4: unhurt, in action, at A3, 0 shots
    Ann: unhurt, in action, at B1, 0 shots
    Cal: unhurt, in action, at C2, 1 shots
    gunner: unhurt, in action, at B3, 0 shots
    Bob: INC, down, at H2, 0 shots, torso, right arm
stumbling-on-an-ambusher:
  outcome: draw
  rounds: 3
  totals: [8, 9, 9, 7, 9]
  people:
    Ann: unhurt, in action, at west, 2 shots
    Bob: unhurt, in action, at west, 3 shots
surprise-out-of-sight:
  outcome: red
  rounds: 0
  totals: [9, 4, 6, 7, 8, 12]
  people:
    Ann: unhurt, in action, at D3, 4 shots
    Bob: INC, down, at F1, 0 shots, left leg
through-an-enemy:
  outcome: draw
  rounds: 3
  totals: [8, 9, 9, 7, 9]
  people:
    Ann: unhurt, in action, at east, 2 shots
    Bob: unhurt, in action, at gate, 3 shots
uncut-portal:
  outcome: draw
  rounds: 3
  totals: [8, 9, 9, 7, 9]
  people:
    Ann: unhurt, in action, at C1, 2 shots
    Bob: unhurt, in action, at D1, 3 shots
watch-at-long-range:
  outcome: draw
  rounds: 3
  totals: [10, 9, 9, 10, 4, 8]
  people:
    Ann: unhurt, in action, at west, 3 shots
    Bob: unhurt, in action, at east, 0 shots
withdrawing-by-a-held-exit:
  outcome: blue
  rounds: 1
  totals: []
  people:
    Ann: unhurt, withdrew, at gate, 0 shots
    Bob: unhurt, in action, at gate, 0 shots
