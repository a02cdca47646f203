# A mine goes off under a walker and not under a flyer, and thorns hurt again and again.
# Ends: draw (time_limit)
name: contact
teams: [red, blue]
units:
  walker: {health: 100, speed: 3}
  kite: {health: 30, speed: 4, flying: true}
  mine: {health: 5, solid: false, contact: {damage: 40, dies: true}}
  wasp: {health: 5, flying: true, solid: false, contact: {damage: 10, dies: true}}
  thorns: {health: 50, radius: 1, solid: false, contact: {damage: 7, reload: 0.25}}
levels:
  - name: minefield
    size: [16, 8]
    spawn:
      - {unit: walker, team: red, route: [[1, 4], [10, 4]]}
      - {unit: kite, team: red, route: [[2, 4], [14, 4]]}
      - {unit: mine, team: blue, at: [5, 4]}
      - {unit: wasp, team: blue, at: [7, 4]}
      - {unit: thorns, team: blue, at: [10, 4]}
    victory: {time_limit: 6}
