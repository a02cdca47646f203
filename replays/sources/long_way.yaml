# With sixteen teams, one's share of the pathfinding does not reach for a scattered army on a large map in one tick.
# Ends: red (survive)
name: long_way
teams: [red, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]
stages: {outro: 0}
units:
  walker: {health: 10, speed: 5}
  hut: {health: 10, footprint: [4, 4]}
levels:
  - name: steppe
    map: long_way.tmx
    spawn:
      - {unit: walker, team: red, at: [200, 300], count: 16, spacing: 40}
      - {unit: hut, team: red, at: [602, 302]} # in the gap that the landmarks count on
    victory: {survive: 2, team: red}
