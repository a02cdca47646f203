# A loop without end burns the tick's fuel, which pcall cannot catch.
# Ends: aborted (script_fuel)
name: script_fuel
teams: [red]
scripts: script_fuel.lua
units:
  monk: {health: 10}
levels:
  - {name: cell, size: [4, 4], spawn: [{unit: monk, team: red, at: [2, 2]}]}
