# One level for each victory rule, with every stage round them. The commands pause in the first.
# Ends: red (eliminate), red (destroy), blue (protect), blue (survive), red (reach), blue (hold),
# Ends: red (score), red (destroy), red (waves_cleared), red (time_limit)
name: rules
teams: [red, blue]
fog: true
stages: {lobby: 5, intro: 0.25, outro: 0.25, scores: 1}
pause: {count: 2, length: 3}
resources: {gold: 0}

weapons:
  rifle: {damage: 25, spread: 5, range: 5, reload: 0.5}

units:
  soldier: {health: 100, speed: 4, weapon: rifle, score: 50}
  envoy: {health: 60, speed: 4, score: 100}
  worker: {health: 40, speed: 4, gather: {resources: gold, load: 10, time: 0.5}}
  store: {health: 200, footprint: [2, 2], accepts: gold}
  mine: {health: 100, footprint: [1, 1], yields: gold}

levels:
  - &field
    name: eliminate
    size: [32, 16]
    zones:
      ford: {from: [12, 0], to: [18, 16]}
      camp: {from: [0, 0], to: [3, 16]}
    spawn:
      - {unit: soldier, team: red, at: [5, 8], count: 3}
      - {unit: envoy, team: red, at: [4, 3], name: herald}
      - {unit: envoy, team: blue, at: [22, 8], name: spy}
      - {unit: soldier, team: blue, at: [28, 8]}
    victory: eliminate
  - {<<: *field, name: destroy, victory: {destroy: spy}}
  - {<<: *field, name: protect, victory: {protect: [herald, spy]}}
  - {<<: *field, name: survive, victory: {survive: 2, team: blue}}
  - {<<: *field, name: reach, victory: {reach: ford, units: herald}}
  - {<<: *field, name: hold, victory: {hold: ford, for: 2}}
  - {<<: *field, name: score, victory: {score: 100}}
  - <<: *field
    name: combined
    victory:
      - all: [{any: [{reach: ford, count: 3}, {score: 500}]}, {destroy: spy}, {not: {reach: camp, team: blue}}]
        team: red
  - <<: *field
    name: waves
    spawn:
      - {unit: soldier, team: red, at: [5, 8]}
      - {unit: envoy, team: blue, count: 4, every: 0.5, route: [[14, 5], [6, 5], [6, 0]], then: leave}
    victory: {waves_cleared: true, team: red}
  - <<: *field
    name: tie_break
    spawn:
      - {unit: store, team: red, at: [5, 8]}
      - {unit: worker, team: red, at: [7, 8]}
      - {unit: mine, team: neutral, at: [9.5, 8.5], name: lode}
      - {unit: envoy, team: blue, at: [28, 8], count: 2}
    victory: {time_limit: 4, tie_break: [score, units, gathered]}
