# What Lua would do differently on another processor, and the two limits that are counted.
name: lua
teams: [red, blue]
stages: {outro: 0}
units:
  monk: {health: 100, speed: 3}
fields:
  level:
    arithmetic: {type: whole, seen_by: all}
    powers: {type: whole, seen_by: all}
    angles: {type: whole, seen_by: all}
    writing: {type: whole, seen_by: all}
    reading: {type: whole, seen_by: all}
    errors: {type: whole, seen_by: all}
    order: {type: whole, seen_by: all}
    bytes: {type: whole, seen_by: all}
    rounded: {type: number, seen_by: all}
    rounds: {type: whole, seen_by: all}
levels:
  - name: numbers
    size: [32, 32]
    scripts: numbers.lua
    spawn: &monks
      - {unit: monk, team: red, at: [8, 16], name: ada}
      - {unit: monk, team: blue, at: [24, 16]}
    victory: [{time_limit: 2}]
  - {name: fuel, size: [32, 32], scripts: fuel.lua, spawn: *monks}
  - {name: memory, size: [32, 32], scripts: memory.lua, spawn: *monks}
