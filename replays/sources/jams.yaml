# Fighters queue in a corridor, two files squeeze past each other in it, and a walker runs into a nook of boulders.
# Ends: draw (time_limit), draw (time_limit), draw (time_limit)
name: jams
tick_rate: 10
teams: [red, blue]
stages: {outro: 0}
weapons:
  sword: {damage: 1, range: 1, reload: 1}
units:
  knight: {health: 50, speed: 3, radius: 0.45, weapon: sword}
  porter: {health: 50, speed: 3, radius: 0.5}
  statue: {health: 50, radius: 0.5}
  boulder: {health: 50, radius: 1.5}
  wall: {health: 50, footprint: [8, 4]}
levels:
  - name: corridor
    size: [20, 9]
    spawn:
      - &north {unit: wall, team: neutral, at: [10, 2]}
      - &south {unit: wall, team: neutral, at: [10, 7]}
      - {unit: knight, team: red, at: [4, 4.5], count: 4}
      - {unit: statue, team: blue, at: [11.5, 4.5], name: plug}
    victory: {time_limit: 8}
  - name: both_ways
    size: [20, 9]
    spawn:
      - *north
      - *south
      - {unit: porter, team: red, route: [[4, 4.5], [17, 4.5]], count: 2, every: 0.5}
      - {unit: porter, team: red, route: [[16, 4.5], [3, 4.5]], count: 2, every: 0.5}
    victory: {time_limit: 7}
  - name: nook
    size: [20, 16]
    spawn:
      - {unit: porter, team: red, route: [[6, 8], [16, 8]]}
      - {unit: boulder, team: neutral, at: [10, 8], count: 2, columns: 1, spacing: 3}
    victory: {time_limit: 7}
