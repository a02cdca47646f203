# A small, quick game in which every command has a use. The fuzzed messages go to a match of it.
name: playground
tick_rate: 5
teams: [{name: red, max_seats: 2}, blue]
fog: true
pause: {count: 2, length: 1}
stages: {outro: 0.2, scores: 0.4}
resources: {gold: 100}
supply: {base: 4, limit: 9}
weapons:
  rifle: {damage: 10, spread: 2, range: 4, reload: 0.4, against: {heavy: 50}}
  mortar: {damage: 30, range: 7, min_range: 2, reload: 1, speed: 9, blast: 1.5, targets: ground}
  gun: {damage: 9, range: 6, reload: 0.4, speed: 9, bullet: 0.2, shots: 2, fan: 20}
  kit: {heal: 8, range: 3, reload: 0.4}
units:
  hall: {health: 99, footprint: [2, 2], cost: {gold: 20}, time: 1, accepts: gold, trains: worker, provides: 2}
  worker:
    {health: 20, speed: 5, cost: {gold: 10}, supply: 1, builds: hall, gather: {resources: gold, load: 5, time: 0.4}}
  mine: {health: 30, footprint: [1, 1], yields: gold}
  soldier: {health: 40, speed: 4, weapon: rifle, regeneration: 1, score: 10, drops: {unit: crate}}
  tank: {health: 60, speed: 2, radius: 0.7, armour: heavy, weapon: mortar, contact: {damage: 5}}
  medic: {health: 20, speed: 4, weapon: kit, wander: 2}
  ship: {health: 20, speed: 6, flying: true, weapon: gun}
  crate: {health: 1, lifetime: 3, pickup: {heal: 9, weapon: rifle, duration: 1}}
levels:
  - name: yard
    size: [16, 12]
    zones: {hill: {from: [12, 0], to: [16, 3]}}
    spawn:
      - {unit: hall, team: red, at: [2, 2], name: home}
      - {unit: worker, team: red, at: [4, 3]}
      - {unit: mine, team: neutral, at: [5.5, 1.5]}
      - {unit: soldier, team: red, at: [5, 7]}
      - {unit: medic, team: red, at: [3, 7]}
      - {unit: ship, team: red, at: [3, 10], seat: 0, lives: 2, respawn: 0.4, shield: 0.4}
      - {unit: tank, team: blue, at: [12, 8]}
      - {unit: soldier, team: blue, count: 2, every: 1, route: [[9, 6], [9, 1]], then: loop, fights: true}
    victory: [eliminate, {hold: hill, for: 1}, {time_limit: 9, tie_break: [score, health]}]
  - name: coast
    size: [8, 24]
    scroll: {speed: 2, view: 10, direction: up}
    spawn:
      - {unit: ship, team: red, at: [4, 22], seat: 0}
      - {unit: soldier, team: blue, distance: 1, route: [[2, 14], [6, 20]], then: leave}
    victory: waves_cleared
