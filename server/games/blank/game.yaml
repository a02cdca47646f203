name: blank
teams: [player]
scripts: rules.lua

units:
  scout: {health: 100, speed: 4}

levels:
  - name: field
    size: [24, 16]
    spawn:
      - {unit: scout, team: player, at: [12, 8]}
    victory: [{survive: 60}]
