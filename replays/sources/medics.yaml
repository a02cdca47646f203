# A trap hurts a squad and is gone. A medic is sent to one, a fountain heals those round it, and a troll mends itself.
# Ends: draw (time_limit)
name: medics
tick_rate: 10
teams: [red, blue]
weapons:
  trap: {damage: 45, range: 3, reload: 9, blast: 3}
  kit: {heal: 8, range: 2, reload: 0.5, against: {metal: 0}}
  spray: {heal: 4, range: 3, reload: 1, speed: 6, blast: 1.5}
units:
  soldier: {health: 100, speed: 3}
  robot: {health: 100, speed: 3, armour: metal}
  troll: {health: 50, speed: 3, regeneration: 2.5}
  medic: {health: 40, speed: 3, weapon: kit}
  fountain: {health: 40, weapon: spray}
  trap: {health: 1, weapon: trap, lifetime: 0.5, vital: false}
  flag: {health: 1}
levels:
  - name: ward
    size: [24, 12]
    spawn:
      - {unit: trap, team: blue, at: [10, 6]}
      - {unit: flag, team: blue, at: [23, 1]}
      - {unit: soldier, team: red, at: [9, 6], name: ada}
      - {unit: soldier, team: red, at: [11, 7], count: 2}
      - {unit: robot, team: red, at: [8, 7]}
      - {unit: troll, team: red, at: [9, 4]}
      - {unit: medic, team: red, at: [2, 6], name: medic}
      - {unit: fountain, team: red, at: [13.5, 8]}
    victory: {time_limit: 9}
