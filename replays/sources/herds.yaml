# Neutral deer stroll about until one is hunted. Slimes split when they die, and what they drop soon fades.
# Ends: draw (time_limit)
name: herds
tick_rate: 10
teams: [red, blue]
weapons:
  bow: {damage: 10, range: 6, reload: 0.3}
units:
  hunter: {health: 50, speed: 4, weapon: bow}
  deer: {health: 20, speed: 2, wander: 3, score: 4, drops: {unit: meat}}
  slime: {health: 10, speed: 1, score: 2, drops: {unit: blob, count: 3}}
  blob: {health: 10, speed: 1, score: 1, drops: {unit: meat, chance: 50}}
  meat: {health: 1, lifetime: 2, pickup: {heal: 10}}
levels:
  - name: meadow
    size: [24, 16]
    spawn:
      - {unit: hunter, team: red, at: [4, 8]}
      - {unit: deer, team: neutral, at: [20, 2], count: 4}
      - {unit: deer, team: neutral, at: [12, 14], name: stag}
      - {unit: slime, team: blue, at: [7, 5], count: 3}
    victory: {time_limit: 10}
