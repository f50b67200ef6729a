format: 1
title: A duel
sides:
  red: {members: {Ann: {readiness: 2, weapons: [rifle], skills: {firearms: expertise}}}}
  blue: {members: {Bob: {readiness: 1, weapons: [rifle], skills: {firearms: expertise}}}}
variants: {veteran: {Bob.readiness: 3}}
end: {rounds: 2}
