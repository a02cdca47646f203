# Targets that are equally near: the weaker is taken, or else the one nearer the middle, the top or the left.
# Ends: red (eliminate)
name: ties
tick_rate: 10
teams: [red, blue]
weapons:
  bow: {damage: 10, range: 4, reload: 0.5}
units:
  archer: {health: 10, weapon: bow}
  post: {health: 10}
  pillar: {health: 20}
levels:
  - name: butts
    size: [16, 16]
    spawn:
      - {unit: archer, team: red, at: [8, 8]}
      - {unit: post, team: blue, at: [8, 8], count: 4, spacing: 2}
      - {unit: archer, team: red, at: [3, 2]}
      - {unit: post, team: blue, at: [3, 2], count: 2, spacing: 4}
      - {unit: pillar, team: blue, at: [3, 4]}
    victory: [eliminate, {time_limit: 5}]
