# The first level is passed at its last try, and the second at none. Only the last run's score carries over.
# Ends: guards (eliminate), draw (time_limit), heroes (reach), draw (time_limit), draw (time_limit),
# Ends: draw (time_limit)
name: campaign
tick_rate: 10
teams: [heroes, {name: guards, seats: 0}]
sequence: campaign
retries: 2
stages: {intro: 0.2, outro: 0.2}
weapons:
  crossbow: {damage: 10, range: 3, reload: 0.5}
units:
  hero: {health: 20, speed: 4}
  guard: {health: 50, weapon: crossbow}
  coin: {health: 1, pickup: {score: 10}}
levels:
  - &vault
    name: cellar
    size: [16, 16]
    zones: {stairs: {from: [9, 0], to: [16, 4]}}
    spawn:
      - {unit: hero, team: heroes, at: [2, 2]}
      - {unit: coin, team: neutral, at: [2, 2]}
      - {unit: guard, team: guards, at: [2, 10]}
    victory: [{reach: stairs}, {time_limit: 3}]
  - {<<: *vault, name: attic, victory: [{score: 20}, {time_limit: 1}]}
  - {<<: *vault, name: never_reached}
