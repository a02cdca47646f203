# Two soldiers kill each other on one tick.
# Ends: draw (eliminate)
name: duel
tick_rate: 20
teams: [red, blue]
fog: true
weapons:
  rifle: {damage: 10, range: 5, reload: 1}
  mortar: {damage: 60, range: 9, reload: 3, speed: 12, blast: 2}
units:
  soldier: {health: 100, speed: 3, radius: 0.3, sight: 8, weapon: rifle}
  scout: {health: 40, speed: 5, radius: 0.3, sight: 10}
levels:
  - name: field
    size: [64, 64]
    spawn:
      - {unit: soldier, team: red, at: [10.5, 32.5], name: ada}
      - {unit: soldier, team: blue, at: [40.5, 32.5]}
    victory: [eliminate, {time_limit: 60}]
