# The ways in which a rule fails or a level is drawn, one to a level.
# Ends: red (time_limit), green (destroy), draw (time_limit), draw (survive), draw (survive),
# Ends: draw (time_limit), green (hold), red (surrender)
name: defeats
tick_rate: 10
teams: [red, blue, green]
stages: {outro: 0}
weapons:
  bow: {damage: 10, range: 3, reload: 0.5}
units:
  archer: {health: 30, speed: 3, weapon: bow}
  king: {health: 20, speed: 3}
  ghost: {health: 20, lifetime: 1}
  hound: {health: 20, speed: 3, vital: false}
levels:
  - &court
    name: regicide # Blue is put out, and the others play on.
    size: [24, 16]
    zones:
      hall: {from: [0, 10], to: [24, 16]}
      throne: {at: [12, 4]}
    spawn:
      - {unit: archer, team: red, at: [2, 2]}
      - {unit: king, team: blue, at: [4, 2], name: king}
      - {unit: king, team: blue, at: [12, 2], name: heir}
      - {unit: hound, team: blue, at: [14, 2]}
      - {unit: king, team: green, at: [22, 2]}
      - {unit: ghost, team: green, at: [22, 6], name: ghost}
    victory: [{protect: king}, {time_limit: 2, tie_break: health}]
  - {<<: *court, name: escape, victory: {destroy: ghost, team: [red, blue]}}
  - {<<: *court, name: lost_escort, victory: [{reach: hall, units: [king, heir], team: blue}, {time_limit: 2}]}
  - {<<: *court, name: dead_heat, victory: {survive: 1}}
  - {<<: *court, name: too_slow, victory: {all: [{score: 100}, {not: {survive: 1}}]}}
  - <<: *court
    name: no_way_left
    victory: [{any: [{protect: king}, {destroy: ghost}], team: blue}, {time_limit: 2, tie_break: units}]
  - {<<: *court, name: contested, victory: [{hold: hall, for: 3}, {time_limit: 15}]}
  - {<<: *court, name: white_flags, victory: eliminate}
