# Three seats get ready one by one, and orders wait for play. The first scores run out, and the last are cut short.
# Ends: red (reach), draw (time_limit)
name: lobby
teams: [{name: red, seats: 2}, blue, {name: green, seats: 0, max_seats: 1}]
stages: {lobby: 10, intro: 0.5, outro: 0.25, scores: 1}
units:
  runner: {health: 10, speed: 4}
levels:
  - &track
    name: heat
    size: [16, 8]
    zones: {line: {from: [8, 0], to: [16, 8]}}
    spawn:
      - {unit: runner, team: red, at: [2, 2]}
      - {unit: runner, team: blue, at: [2, 4]}
      - {unit: runner, team: green, at: [12, 6]} # absent, or it would have won
    victory: {reach: line}
  - {<<: *track, name: lap_of_honour, victory: {time_limit: 1}}
