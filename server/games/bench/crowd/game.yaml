# The work of `truetick bench host`, which adds `fog: true` to it for --fog.
name: crowd
tick_rate: 20
teams:
  - {name: red, max_seats: 16}
  - {name: blue, seats: 0, max_seats: 16}
parameters: {units: 200}
scripts: crowd.lua

units:
  farmer: &walker {health: 1000, speed: 3, radius: 0.3, sight: 8}
  miller: *walker
  baker: *walker
  smith: *walker

levels:
  - name: field
    size: [128, 128]
