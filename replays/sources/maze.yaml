# A Moving AI map with a narrow short way, a wide long one and a sealed room. A door shuts the short way for a time.
# Ends: red (reach)
name: maze
tick_rate: 10
teams: [red, blue]
weapons:
  club: {damage: 1, range: 1, reload: 1}
units:
  mouse: {health: 10, speed: 7}
  cat: {health: 10, speed: 7, weapon: club}
  ox: {health: 10, speed: 6, radius: 0.9}
  door: {health: 10, footprint: [1, 1], lifetime: 3}
  cheese: {health: 10}
levels:
  - name: maze
    map: maze.map
    zones: {exit: {from: [33, 0], to: [40, 6]}}
    spawn:
      - {unit: mouse, team: red, at: [3, 3], name: first}
      - {unit: mouse, team: red, at: [3, 5], name: second}
      - {unit: mouse, team: red, at: [12, 21], name: stray}
      - {unit: ox, team: red, at: [3, 9], name: ox}
      - {unit: cat, team: red, at: [5, 12], name: cat}
      - {unit: mouse, team: red, at: [2, 16], name: dreamer}
      - {unit: door, team: neutral, at: [20.5, 2.5], after: 1}
      - {unit: cheese, team: blue, at: [35.5, 20.5], name: cheese}
    victory: [{reach: exit, units: [first, second, stray, ox]}, {time_limit: 40}]
