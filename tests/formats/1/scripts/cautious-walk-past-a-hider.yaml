weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map: {positions: {west: [0, 0], gate: [30, 0], bush: [15, 8]}}
sides:
  red:
    readiness: 2
    weapons: [gun]
    members: {Ann: {at: west, alertness: cautious, skills: {observation: 3}, orders: [{move: gate}]}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: bush, hidden: true, orders: [hold]}}}
surprise: {by: blue, when: {at: {who: Ann, place: gate}}}
end: 4
seed: 1
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 3}}
  - {who: Ann, toward: gate}
  - {who: Ann, toward: gate}
  - {round: 2}
  - {who: Ann, move: gate}
  - {surprise: {red: 4, blue: 3}}
  - {round: 4}
  - {end: round, expect: {outcome: draw}}
