# Workers empty one seam and go on to the next, bring two resources to the right depots, and share a last load.
# Ends: red (time_limit)
name: gathering
tick_rate: 10
teams: [red, blue]
resources: {gold: 0, wood: 0}
units:
  worker: {health: 20, speed: 4, gather: {resources: [gold, wood], load: 10, time: 0.5}}
  hall: {health: 100, footprint: [2, 2], accepts: gold}
  mill: {health: 100, footprint: [2, 2], accepts: wood}
  seam: {health: 35, footprint: [1, 1], yields: gold}
  nugget: {health: 15, yields: gold}
  tree: {health: 200, yields: wood}
levels:
  - name: valley
    size: [24, 16]
    spawn:
      - {unit: hall, team: red, at: [3, 3]}
      - {unit: hall, team: red, at: [15, 2]}
      - {unit: mill, team: red, at: [3, 9]}
      - {unit: worker, team: red, at: [5, 2], name: ann}
      - {unit: worker, team: red, at: [5, 4], name: bob}
      - {unit: worker, team: red, at: [5, 7], name: cal}
      - {unit: seam, team: neutral, at: [8.5, 3.5], name: near}
      - {unit: seam, team: neutral, at: [11.5, 3.5]}
      - {unit: tree, team: neutral, at: [7, 6], name: oak}
      - {unit: nugget, team: neutral, at: [18, 13], name: last}
      - {unit: worker, team: red, at: [17.3, 13], name: dot}
      - {unit: worker, team: blue, at: [18.7, 13]} # with nowhere to bring its share
    victory: {time_limit: 12, tie_break: gathered}
