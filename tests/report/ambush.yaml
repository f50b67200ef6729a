title: The cellar
map:
  grid: |
    ###########
    #a........#
    #.........#
    #####+#####
    #........b#
    ###########
  legend: {a: hall, b: cellar}
sides:
  raiders:
    members:
      raider: {count: 7, at: hall, readiness: 2, weapons: [rifle], orders: [attack, {move: cellar}]}
  holdouts:
    members:
      Lurker: {at: cellar, readiness: 2, hidden: true, weapons: [submachine gun], orders: [attack]}
end: {rounds: 4}
