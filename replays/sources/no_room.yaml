# A fort crushes what it leaves no room for. At the entity limit a wave is lost, and a respawn waits its turn.
# Ends: draw (time_limit), draw (time_limit)
name: no_room
tick_rate: 10
teams: [red, blue]
entity_limit: 2
stages: {outro: 0}
units:
  pawn: {health: 10, speed: 3}
  kite: {health: 10, speed: 3, flying: true}
  ghost: {health: 10, lifetime: 2.5}
  mine: {health: 10, contact: {damage: 10, dies: true}}
  fort: {health: 10, footprint: [6, 6]}
levels:
  - name: crushed
    size: [6, 6]
    spawn:
      - {unit: pawn, team: red, at: [3, 3]}
      - {unit: kite, team: red, at: [2, 2]}
      - {unit: fort, team: blue, at: [3, 3], after: 0.5}
      - {unit: fort, team: blue, at: [3, 3], after: 0.7}
    victory: {time_limit: 1}
  - name: full
    size: [12, 6]
    spawn:
      - {unit: pawn, team: red, at: [2, 2], seat: 0, respawn: 1}
      - {unit: mine, team: blue, at: [2.4, 2]}
      - {unit: kite, team: blue, at: [10, 2]}
      - {unit: ghost, team: red, at: [6, 4], count: 3, after: 0.5}
    victory: {time_limit: 4}
