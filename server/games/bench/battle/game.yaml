# The scenes of `truetick bench sim`. Each army is sent to where the other starts, and they fight it out.
# The rocks are mirrored, so that neither side is favoured.
name: battle
tick_rate: 20
teams: [red, blue]
fog: true

weapons:
  rifle: {damage: 10, spread: 2, range: 5, reload: 1}
  mortar: {damage: 30, range: 9, reload: 3, speed: 12, blast: 1}

units:
  soldier: {health: 100, speed: 3, radius: 0.3, sight: 8, weapon: rifle}
  gunner: {health: 60, speed: 3, radius: 0.3, sight: 8, weapon: mortar}

levels:
  - name: 100v100
    map: 100v100.tmx
    spawn:
      - {unit: soldier, team: red, at: [16, 32], count: 90, columns: 6}
      - {unit: gunner, team: red, at: [12, 32], count: 10, columns: 1}
      - {unit: soldier, team: blue, at: [48, 32], count: 90, columns: 6}
      - {unit: gunner, team: blue, at: [52, 32], count: 10, columns: 1}
    victory: [eliminate, {time_limit: 60}]

  - &middling
    name: 1000v1000
    map: 1000v1000.tmx
    spawn:
      - {unit: soldier, team: red, at: [42, 64], count: 900, columns: 18}
      - {unit: gunner, team: red, at: [31, 64], count: 100, columns: 2}
      - {unit: soldier, team: blue, at: [86, 64], count: 900, columns: 18}
      - {unit: gunner, team: blue, at: [97, 64], count: 100, columns: 2}
    victory: [eliminate, {time_limit: 60}]

  - name: 5000v5000
    map: 5000v5000.tmx
    spawn:
      - {unit: soldier, team: red, at: [97, 128], count: 4500, columns: 36}
      - {unit: gunner, team: red, at: [76, 128], count: 500, columns: 4}
      - {unit: soldier, team: blue, at: [159, 128], count: 4500, columns: 36}
      - {unit: gunner, team: blue, at: [180, 128], count: 500, columns: 4}
    victory: [eliminate, {time_limit: 60}]

  - <<: *middling
    name: scripted
    scripts: tally.lua
    zones: {middle: {from: [56, 0], to: [72, 128]}}
