# A crowd files through a gap, two cross head on, and a heap spreads out. Strangers and statues are stepped round.
# Ends: draw (time_limit), draw (time_limit)
name: crowds
tick_rate: 10
teams: [red, blue]
stages: {outro: 0}
units:
  walker: {health: 10, speed: 4}
  ox: {health: 10, speed: 2, radius: 0.9}
  statue: {health: 10, radius: 0.5}
  wall: {health: 10, footprint: [2, 7]}
levels:
  - name: gap
    size: [24, 15]
    spawn:
      - {unit: wall, team: neutral, at: [11, 3.5]}
      - {unit: wall, team: neutral, at: [11, 11.5]}
      - {unit: walker, team: red, at: [5, 7], count: 16}
      - {unit: walker, team: red, at: [11, 7.5], name: keeper}
    victory: {time_limit: 10}
  - name: crossing
    size: [24, 16]
    spawn:
      - {unit: walker, team: red, at: [4, 8], count: 9}
      - {unit: ox, team: red, at: [8, 8], count: 2}
      - {unit: walker, team: blue, at: [20, 8], count: 9}
      - {unit: statue, team: neutral, at: [12, 8], count: 3, columns: 1}
      - {unit: walker, team: neutral, at: [12, 14], count: 6, every: 0.1}
    victory: {time_limit: 9}
