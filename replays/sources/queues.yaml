# Orders wait their turn: a patrol gains a point, a dead target and a waiting hold are passed over.
# Ends: draw (time_limit)
name: queues
tick_rate: 10
teams: [red, blue]
weapons:
  bow: {damage: 10, range: 2, reload: 0.5}
units:
  archer: {health: 40, speed: 4, sight: 4, weapon: bow}
  post: {health: 20}
levels:
  - name: drill
    size: [24, 20]
    spawn:
      - {unit: archer, team: red, at: [2, 2], name: ann}
      - {unit: archer, team: red, at: [2, 10], name: bob}
      - {unit: archer, team: red, at: [2, 17], name: cal}
      - {unit: archer, team: red, at: [22, 17], name: dot}
      - {unit: post, team: blue, at: [11, 3], after: 3}
      - {unit: post, team: blue, at: [8, 11], name: post}
      - {unit: post, team: blue, at: [23, 1]}
    victory: {time_limit: 10}
