# Once all the players have forfeited, the teams without players do not fight it out.
# Ends: loss (forfeit)
name: desertion
teams: [red, {name: orcs, seats: 0}, {name: wolves, seats: 0}]
stages: {outro: 0}
units:
  pawn: {health: 10}
levels:
  - name: board
    size: [8, 4]
    spawn:
      - {unit: pawn, team: red, at: [2, 2]}
      - {unit: pawn, team: orcs, at: [4, 2]}
      - {unit: pawn, team: wolves, at: [6, 2]}
    victory: eliminate
