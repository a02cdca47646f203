# The window carries a ship along, holds it in, brings on its enemies, and crushes it against a wall.
# Ends: pilots (waves_cleared), pilots (survive), pilots (survive), pilots (survive)
name: scrolling
teams: [pilots, {name: raiders, seats: 0}]
stages: {outro: 0.25}
units:
  ship: {health: 30, speed: 6, flying: true}
  rover: {health: 30, speed: 4}
  drone: {health: 10, speed: 5, flying: true}
  mast: {health: 10}
  barrier: {health: 100, footprint: [1, 8]}
levels:
  - &sky
    name: up
    size: [8, 32]
    scroll: {speed: 5, view: 10}
    spawn:
      - {unit: ship, team: pilots, at: [4, 28], seat: 0}
      - {unit: mast, team: raiders, at: [2, 16]}
      - {unit: drone, team: raiders, distance: 6, count: 3, every: 0.3, route: [[7, 14], [1, 30]], then: leave}
    victory: [{waves_cleared: true, team: pilots}, {time_limit: 10}]
  - name: right
    size: [32, 8]
    scroll: {speed: 4, view: 10, direction: right}
    spawn:
      - {unit: rover, team: pilots, at: [4, 4], seat: 0, lives: 2, respawn: 0.5}
      - {unit: barrier, team: raiders, at: [7.5, 4]}
    victory: {survive: 5}
  - name: down
    size: [8, 16]
    scroll: {speed: 3, view: 10, direction: down}
    spawn: [{unit: ship, team: pilots, at: [4, 4], seat: 0}]
    victory: {survive: 2.5}
  - name: left
    size: [16, 8]
    scroll: {speed: 3, view: 10, direction: left}
    spawn: [{unit: ship, team: pilots, at: [12, 4], seat: 0}]
    victory: {survive: 1}
