# A script runs the game: it brings the units, gives their orders, keeps count of what it sees, and ends each level.
# Ends: red+gold (script), loss (script), draw (script)
name: director
tick_rate: 10
teams: [red, gold, {name: horde, seats: 0}]
alliances: [[red, gold]]
fog: true
steering: true
scripts: director.lua
stages: {outro: 0}
weapons:
  bow: {damage: 10, range: 4, reload: 0.5}
units:
  archer: {health: 60, speed: 3, weapon: bow}
  orc: {health: 20, speed: 3}
fields:
  entity:
    note: {type: whole, seen_by: all}
  team:
    tally: {type: number, seen_by: all}
levels:
  - &pass
    name: siege
    size: [24, 12]
    zones:
      camp: {from: [1, 3], to: [7, 9]}
      road: {route: [[22, 2], [14, 9], [5, 6]]}
    spawn: [{unit: archer, team: gold, at: camp, name: captain}]
  - {<<: *pass, name: rout}
  - {<<: *pass, name: truce}
