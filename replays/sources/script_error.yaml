# A misspelt property aborts the match, and the re-run must meet the same error in the same calls.
# Ends: aborted (script_error)
name: script_error
teams: [red]
scripts: script_error.lua
units:
  monk: {health: 10}
levels:
  - {name: cell, size: [4, 4], spawn: [{unit: monk, team: red, at: [2, 2]}]}
  - {name: never_reached, size: [4, 4]}
