# A ship flies through one pickup of each kind, under fire. Two rivals stand at one coin, and the nearer takes it.
# Ends: blue (time_limit)
name: pickups
teams: [red, blue, {name: guards, seats: 0}]
resources: {gold: 0}
weapons:
  sling: {damage: 5, range: 2, reload: 0.5}
  lance: {damage: 15, range: 8, reload: 0.25}
  sting: {damage: 4, range: 9, reload: 0.25}
units:
  ship: {health: 200, speed: 3, weapon: sling}
  walker: {health: 10, speed: 3}
  tower: {health: 500, sight: 10, weapon: sting}
  kit: {health: 1, pickup: {heal: 50}}
  coin: {health: 1, pickup: {score: 7, resources: {gold: 3}}}
  spare: {health: 1, pickup: {lives: 1}}
  cell: {health: 1, pickup: {shield: 0.5}}
  pod: {health: 1, pickup: {weapon: lance, duration: 1}}
levels:
  - name: gauntlet
    size: [16, 24]
    spawn:
      - {unit: ship, team: red, at: [1, 2], seat: 0, lives: 2}
      - {unit: tower, team: guards, at: [7, 7]}
      - {unit: coin, team: neutral, at: [1, 2]}
      - {unit: kit, team: neutral, at: [4, 2]}
      - {unit: spare, team: neutral, at: [5, 2]}
      - {unit: cell, team: neutral, at: [6, 2]}
      - {unit: pod, team: neutral, at: [8, 2]}
      - {unit: coin, team: neutral, at: [8, 22], respawn: 2}
      - {unit: walker, team: red, at: [7.5, 22]}
      - {unit: walker, team: blue, at: [8.4, 22]}
    victory: {time_limit: 5, tie_break: score}
