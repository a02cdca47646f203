# What scripts have in place of Lua's library must give the same on every machine. Then a hoard outgrows the memory.
# Ends: aborted (script_memory)
name: library
teams: [red, blue]
scripts: library.lua
stages: {outro: 0}
units:
  monk: {health: 10}
fields:
  level:
    keys: &digest {type: whole, seen_by: all}
    sorting: *digest
    arithmetic: *digest
    text: *digest
    chance: *digest
levels:
  - name: scriptorium
    size: [8, 4]
    spawn:
      - {unit: monk, team: red, at: [2, 2]}
      - {unit: monk, team: blue, at: [6, 2]}
