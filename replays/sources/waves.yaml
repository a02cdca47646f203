# Waves stay, leave, loop and fight. Two are walled in until their gate falls, and an order takes one off its route.
# Ends: draw (time_limit)
name: waves
tick_rate: 10
teams: [red, blue]
weapons:
  bow: {damage: 10, range: 3, reload: 0.5}
units:
  archer: {health: 40, speed: 3, weapon: bow}
  walker: {health: 40, speed: 4}
  post: {health: 50}
  gate: {health: 100, footprint: [1, 16], lifetime: 4}
levels:
  - name: march
    size: [28, 16]
    zones: {lane: {route: [[2, 2], [10, 2], [10, 6]]}}
    spawn:
      - {unit: post, team: red, at: [7, 4]}
      - {unit: post, team: red, at: [8, 14]}
      - {unit: post, team: red, at: [27, 15]}
      - {unit: gate, team: neutral, at: [20.5, 8]}
      - {unit: archer, team: blue, route: lane, count: 2, every: 0.7}
      - {unit: archer, team: blue, route: [[1, 12], [14, 12]], fights: true, after: 1}
      - {unit: walker, team: blue, route: [[2, 7], [6, 7], [4, 9]], then: loop, name: sentry}
      - {unit: walker, team: blue, route: [[14, 4], [17, 2], [25, 3]], count: 4}
      - {unit: walker, team: blue, route: [[15, 9], [32, 9]], then: leave}
    victory: {time_limit: 10}
