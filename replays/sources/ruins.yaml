# Many ways through a town of blocks are nearly as short as each other, so any change to the search shows.
# Ends: red (survive)
name: ruins
tick_rate: 5
teams: [red]
stages: {outro: 0}
units:
  runner: {health: 10, speed: 12}
  block: {health: 10, footprint: [13, 9]}
levels:
  - name: town
    size: [128, 128]
    spawn:
      - {unit: block, team: neutral, at: [64.5, 64.5], count: 30, columns: 5, spacing: 19}
      - {unit: runner, team: red, route: [[2, 2], [120, 100]]}
      - {unit: runner, team: red, route: [[125, 10], [10, 90]]}
      - {unit: runner, team: red, route: [[40, 125], [100, 3]]}
      - {unit: runner, team: red, route: [[3, 60], [125, 75]]}
      - {unit: runner, team: red, route: [[110, 125], [30, 3]]}
      - {unit: runner, team: red, route: [[3, 120], [125, 40]]}
    victory: {survive: 12}
