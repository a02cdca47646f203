# A mortar backs away to its least range and spares no friend. Flak takes only flyers, and armour counts.
# Ends: draw (time_limit)
name: artillery
teams: [red, blue]
weapons:
  mortar: {damage: 25, spread: 5, range: 9, min_range: 4, reload: 1, speed: 6, blast: 1.5, targets: ground,
           friendly_fire: true, against: {heavy: 33}}
  flak: {damage: 15, range: 6, reload: 0.5, blast: 1, targets: air}
  rifle: {damage: 7, range: 6, reload: 0.5, against: {heavy: 0, light: 150}}
units:
  gunner: {health: 50, speed: 2, weapon: mortar}
  battery: {health: 50, footprint: [2, 2], weapon: flak}
  rifleman: {health: 50, speed: 3, weapon: rifle}
  tank: {health: 60, speed: 1, radius: 0.7, armour: heavy}
  scout: {health: 60, speed: 3, armour: light}
  kite: {health: 40, speed: 3, flying: true}
  shed: {health: 60, footprint: [3, 2]}
levels:
  - name: range
    size: [24, 16]
    spawn:
      - {unit: gunner, team: red, at: [10, 8], name: gunner}
      - {unit: battery, team: red, at: [10, 3]}
      - {unit: rifleman, team: red, at: [12, 9.2]}
      - {unit: tank, team: blue, at: [12, 8], name: tank}
      - {unit: scout, team: blue, at: [13.2, 8]}
      - {unit: scout, team: blue, at: [22, 9], route: [[15, 11]], after: 2}
      - {unit: kite, team: blue, count: 2, route: [[20, 2], [12, 7]]}
      - {unit: shed, team: blue, at: [12.5, 13]}
    victory: {time_limit: 8}
