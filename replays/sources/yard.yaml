# A Tiled map, buildings that come and go, a flyer, and queued orders, a patrol, a hold and a follow.
# Ends: red (eliminate)
name: yard
teams: [red, blue]
fog: true
weapons:
  rifle: {damage: 10, range: 5, reload: 0.5}
units:
  soldier: {health: 100, speed: 4, weapon: rifle}
  cart: {health: 100, speed: 3, radius: 0.8}
  bird: {health: 20, speed: 6, flying: true, sight: 18}
  gate: {health: 120, footprint: [1, 2], sight: 0}
levels:
  - name: yard
    map: yard.tmx
    spawn:
      - {unit: soldier, team: red, at: camp, count: 6}
      - {unit: cart, team: red, at: [3, 14], name: cart}
      - {unit: bird, team: red, at: [3, 3], name: bird}
      - {unit: gate, team: blue, at: [16.5, 17], after: 2}
    victory: [eliminate, {time_limit: 20}]
