name: hill
teams: [red, blue]
weapons:
  sling: {damage: 20, range: 3, reload: 1}
units:
  monk: {health: 100, speed: 3, weapon: sling}
levels:
  - name: field
    size: [32, 32]
    spawn:
      - {unit: monk, team: red, at: [8, 16], count: 2}
      - {unit: monk, team: blue, at: [28, 16], count: 3}
    victory: [{time_limit: 60}]
