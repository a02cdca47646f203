# A shell hangs in the air through three pauses: one is resumed, one runs out, and a surrender ends the last.
# Ends: red (eliminate)
name: pauses
teams: [red, blue, green]
pause: {count: 2, length: 1, orders: refuse}
weapons:
  mortar: {damage: 30, range: 12, reload: 2, speed: 5}
units:
  gunner: {health: 50, weapon: mortar}
  cart: {health: 50, speed: 1}
levels:
  - name: range
    size: [24, 24]
    spawn:
      - {unit: gunner, team: red, at: [2, 2]}
      - {unit: cart, team: blue, at: [11, 4]}
      - {unit: cart, team: green, at: [22, 22]}
    victory: [eliminate, {time_limit: 8}]
