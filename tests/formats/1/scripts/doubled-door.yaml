weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map: {file: doubled-door.uvtt}
sides:
  red:
    readiness: 2
    weapons: [gun]
    members:
      Ann: {at: B2, readiness: 3, orders: [{open: door 1, until: round 2}, {move: A2, once: round 2}, attack]}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: D2, orders: [attack, overwatch]}}}
end: 3
seed: 1
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 3}}
  - {who: Ann, open: door 1}
  - {who: Bob, overwatch: everywhere}
  - {round: 2}
  - {who: Ann, move: A2}
  - {who: Bob, overwatch: everywhere}
  - {round: 3}
  - {who: Bob, overwatch: everywhere}
  - {end: round, expect: {outcome: draw}}
