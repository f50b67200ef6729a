weapons: {gun: {attack: fire, harm: bullet, rating: 2, range: 100, dm: 2}}
map:
  grid: |
    ...#....
    ...#....
    ...#....
sides:
  red: {readiness: 2, weapons: [gun], members: {raider: {count: 3, at: 'A1:E3', orders: [attack, watch]}}}
  blue: {readiness: 2, weapons: [gun], members: {Bob: {at: 'H1:H3', orders: [attack]}}}
end: 2
seed: 1
run: 0
script:
  - {round: 1, initiative: {red: 4, blue: 3}}
  - {who: raider 3, watch: enemy, dice: [1, 5]}
  - {who: raider 2, watch: enemy, dice: [4, 5]}
  - {who: raider 1, watch: enemy, dice: [4, 1]}
  - {round: 2}
  - {who: raider 3, watch: enemy, dice: [3, 3]}
  - {who: raider 1, watch: enemy, dice: [6, 1]}
  - {who: raider 2, watch: enemy, dice: [6, 3]}
  - {end: round, expect: {outcome: draw}}
