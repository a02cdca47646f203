# A fan of bullets hits the first body in its way, a runner dodges, and a rocket goes off only on a hit.
# Ends: draw (time_limit)
name: bullets
teams: [{name: red, seats: 2}, blue]
weapons:
  scatter: {damage: 6, range: 8, reload: 0.5, speed: 12, bullet: 0.1, shots: 3, fan: 40}
  rocket: {damage: 20, range: 10, reload: 1, speed: 6, bullet: 0.2, blast: 1.5, friendly_fire: true}
  drip: {damage: 3, range: 6, reload: 0.75, speed: 5, bullet: 0.1, direction: [0, 1]}
units:
  ship: {health: 100, speed: 4, weapon: scatter}
  launcher: {health: 100, speed: 4, weapon: rocket}
  spout: {health: 100, weapon: drip}
  post: {health: 30}
  runner: {health: 30, speed: 4}
  shed: {health: 100, footprint: [2, 2]}
levels:
  - name: gallery
    size: [16, 16]
    spawn:
      - {unit: ship, team: red, at: [2, 5], seat: 0}
      - {unit: launcher, team: red, at: [2, 12], seat: 1}
      - {unit: spout, team: blue, at: [2, 1]}
      - {unit: post, team: blue, at: [6, 5], count: 3, columns: 3}
      - {unit: shed, team: blue, at: [8, 8]}
      - {unit: runner, team: blue, at: [9, 12], name: runner}
      - {unit: post, team: blue, at: [8, 14.5], count: 2}
    victory: {time_limit: 5}
