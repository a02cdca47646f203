# Two allies against two rivals, over two levels: shells, reinforcements, a surrender and a time limit.
# Ends: red+gold (eliminate), draw (time_limit)
name: allies
tick_rate: 10
teams: [{name: red, seats: 2}, gold, blue, green]
alliances: [[red, gold]]
fog: true
entity_limit: 6
weapons:
  bow: {damage: 12, spread: 4, range: 6, reload: 1, speed: 10}
  mortar: {damage: 40, range: 9, reload: 3, speed: 8, blast: 2}
units:
  archer: {health: 60, speed: 3, weapon: bow}
  gunner: {health: 50, speed: 2, radius: 0.6, sight: 4, weapon: mortar}
  crate: {health: 30, radius: 0.5}
levels:
  - name: siege
    size: [32, 24]
    spawn:
      - {unit: archer, team: red, at: [4, 10], count: 4}
      - {unit: archer, team: red, at: [2, 12], count: 4, after: 2}
      - {unit: gunner, team: gold, at: [4, 15], name: bertha}
      - {unit: crate, team: neutral, at: [7.5, 17.5], name: crate}
      - {unit: archer, team: blue, at: [24, 12], count: 3}
      - {unit: archer, team: green, at: [30, 2]}
    victory: [eliminate]
  - name: standoff
    size: [16, 16]
    spawn:
      - {unit: archer, team: red, at: [2, 2]}
      - {unit: archer, team: blue, at: [14, 14]}
    victory: [eliminate, {time_limit: 3}]
