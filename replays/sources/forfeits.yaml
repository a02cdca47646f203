# Teams leave for good: in the lobby, in their own pause and in an outro. The last to leave ends the match.
# Ends: draw (time_limit), red (forfeit)
name: forfeits
tick_rate: 10
teams: [red, blue, green, gold, grey]
stages: {lobby: 5, outro: 1}
units:
  pawn: {health: 10}
levels:
  - &board
    name: first
    size: [12, 4]
    spawn:
      - {unit: pawn, team: red, at: [2, 2]}
      - {unit: pawn, team: blue, at: [4, 2]}
      - {unit: pawn, team: green, at: [6, 2]}
      - {unit: pawn, team: gold, at: [8, 2]}
      - {unit: pawn, team: grey, at: [10, 2]}
    victory: [eliminate, {time_limit: 2}]
  - {<<: *board, name: second}
  - {<<: *board, name: never_reached}
