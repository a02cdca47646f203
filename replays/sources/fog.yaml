# Prey escapes from sight, an ally's lookout spots for a gun, and walkers meet a wall that they knew nothing of.
# Ends: draw (time_limit), red+gold (eliminate), red+gold (reach), draw (time_limit)
name: fog
teams: [red, gold, blue]
alliances: [[red, gold]]
fog: true
weapons:
  spear: {damage: 5, range: 1, reload: 1}
  cannon: {damage: 20, range: 24, reload: 1, speed: 20, blast: 1}
units:
  hunter: {health: 50, speed: 2, sight: 4, weapon: spear}
  hare: {health: 40, speed: 5, sight: 2}
  gun: {health: 50, sight: 2, weapon: cannon}
  lookout: {health: 50, speed: 3, sight: 17}
  mole: {health: 10, speed: 4, sight: 0}
  wall: {health: 100, footprint: [1, 6], sight: 0}
  mirage: {health: 100, footprint: [1, 6], sight: 0, lifetime: 2}
levels:
  - name: chase
    size: [24, 12]
    spawn:
      - {unit: hunter, team: red, at: [2, 6], name: hunter}
      - {unit: hunter, team: red, at: [3, 8], name: tracker}
      - {unit: gun, team: red, at: [1, 1], name: gun}
      - {unit: hare, team: blue, at: [5, 6], name: hare}
    victory: {time_limit: 4}
  - name: spotting
    size: [32, 12]
    spawn:
      - {unit: gun, team: red, at: [2, 6]}
      - {unit: lookout, team: gold, at: [3, 3]}
      - {unit: hare, team: blue, at: [22, 6]}
      - {unit: wall, team: blue, at: [24.5, 6]}
    victory: [eliminate, {time_limit: 15}]
  - name: hidden_wall
    size: [24, 12]
    zones: {beyond: {from: [16, 0], to: [24, 12]}}
    spawn:
      - {unit: wall, team: blue, at: [10.5, 6]}
      - {unit: hunter, team: red, at: [4, 5]}
      - {unit: mole, team: red, at: [6, 7]}
      - {unit: mole, team: neutral, route: [[4, 6], [20, 6]]}
    victory: [{reach: beyond, count: 2, team: red}, {time_limit: 15}]
  - name: unseen_fall # The hare plans round what is gone, until it sees the place again.
    size: [24, 12]
    spawn:
      - {unit: mirage, team: neutral, at: [10.5, 6]}
      - {unit: hare, team: red, route: [[9, 6], [2, 6], [2, 4], [20, 6]]}
      - {unit: mole, team: blue, at: [22, 1]}
    victory: {time_limit: 7}
