# The seats' parameters choose armies, bonuses and each seat's own unit. Blue has the defaults.
# Ends: red (time_limit)
name: decks
teams: [{name: red, max_seats: 2}, blue]
resources: {gold: 100}
parameters: {deck: steady}
scripts: decks.lua
units:
  scout: {health: 40, speed: 5}
  soldier: {health: 100, speed: 3}
levels:
  - name: muster
    size: [24, 16]
    resources: {gold: 20}
    bonuses:
      - {when: {perks: thrift}, resources: {gold: 50}}
      - {when: {deck: steady}, resources: {gold: 5}}
    spawn:
      - {unit: scout, team: red, at: [6, 4], count: 4, when: {deck: rush}}
      - {unit: soldier, team: red, at: [6, 12], count: 9, when: {deck: siege}}
      - {unit: scout, team: red, at: [2, 4], seat: 0, when: {rank: 3, light: true}}
      - {unit: soldier, team: red, at: [2, 4], seat: 0}
      - {unit: scout, team: red, at: [2, 12], seat: 1, when: {rank: 3, light: true}}
      - {unit: soldier, team: red, at: [2, 12], seat: 1}
      - {unit: scout, team: blue, at: [20, 4], name: spy, when: deck=rush}
      - {unit: soldier, team: blue, at: [20, 12], count: 2, when: deck=steady}
    victory: [{destroy: spy}, {time_limit: 1, tie_break: units}]
