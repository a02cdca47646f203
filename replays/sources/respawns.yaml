# Units come back shielded until their lives run out, and one comes back beside the hut that has taken its place.
# Ends: guards (protect)
name: respawns
tick_rate: 10
teams: [red, {name: guards, seats: 0}]
weapons:
  beam: {damage: 10, range: 20, reload: 0.3}
units:
  knight: {health: 20, speed: 3, score: 5}
  squire: {health: 10, speed: 3, vital: false}
  tower: {health: 100, weapon: beam, sight: 20}
  hut: {health: 900, footprint: [2, 2], vital: false}
levels:
  - name: arena
    size: [16, 8]
    spawn:
      - {unit: tower, team: guards, at: [14, 4]}
      - {unit: knight, team: red, at: [2, 2], name: hero, seat: 0, lives: 3, respawn: 1, shield: 0.5}
      - {unit: squire, team: red, at: [6, 6], respawn: 1.5}
      - {unit: hut, team: red, at: [6, 6], after: 1}
    victory: [{protect: hero}, {time_limit: 15}]
