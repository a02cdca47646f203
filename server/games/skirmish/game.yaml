# Two mixed armies meet at a river with three crossings.
name: skirmish
tick_rate: 20
teams: [red, blue]
fog: true

weapons:
  rifle: {damage: 10, spread: 3, range: 5, reload: 1}
  carbine: {damage: 4, spread: 1, range: 4, reload: 0.5}
  cannon: {damage: 45, spread: 10, range: 6, reload: 2.5, speed: 24}
  mortar: {damage: 35, range: 10, reload: 4, speed: 10, blast: 1.5}

units:
  soldier: {health: 100, speed: 3, radius: 0.3, sight: 8, weapon: rifle}
  scout: {health: 50, speed: 4, radius: 0.3, sight: 12, weapon: carbine}
  tank: {health: 320, speed: 2.5, radius: 0.7, sight: 7, weapon: cannon}
  gunner: {health: 60, speed: 2.2, radius: 0.4, sight: 6, weapon: mortar}

levels:
  - name: crossings
    map: crossings.map
    spawn:
      - {unit: scout, team: red, at: [14.5, 24], count: 2, columns: 1}
      - {unit: tank, team: red, at: [12, 24], count: 3, columns: 1}
      - {unit: soldier, team: red, at: [8.5, 24], count: 18, columns: 3}
      - {unit: gunner, team: red, at: [5.5, 24], count: 3, columns: 1}
      - {unit: scout, team: blue, at: [65.5, 24], count: 2, columns: 1}
      - {unit: tank, team: blue, at: [68, 24], count: 3, columns: 1}
      - {unit: soldier, team: blue, at: [71.5, 24], count: 18, columns: 3}
      - {unit: gunner, team: blue, at: [74.5, 24], count: 3, columns: 1}
    victory: [eliminate, {time_limit: 600}]
