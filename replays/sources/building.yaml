# Builders share work, take it up, cancel it, contest a plot, wait for an opponent to leave one, and evict an ally.
# Ends: draw (time_limit)
name: building
tick_rate: 10
teams: [red, blue]
resources: {gold: 250}
supply: {base: 2, limit: 8}
weapons:
  dart: {damage: 3, range: 5, reload: 1}
units:
  builder: {health: 40, speed: 4, builds: [hut, well, folly, tower]}
  idler: {health: 40, speed: 2}
  snowman: {health: 5, lifetime: 4}
  hut: {health: 105, footprint: [2, 2], cost: {gold: 30}, time: 3, provides: 4}
  well: {health: 50, footprint: [2, 2], cost: {gold: 10}, time: 5}
  folly: {health: 50, footprint: [1, 1], cost: {gold: 15}, time: 60}
  tower: {health: 77, footprint: [3, 3], cost: {gold: 50}, time: 2, requires: hut, weapon: dart}
levels:
  - name: village
    size: [24, 16]
    spawn:
      - {unit: builder, team: red, at: [2, 2], name: ann}
      - {unit: builder, team: red, at: [2, 4], name: bob}
      - {unit: idler, team: red, at: [6.2, 3.1]}
      - {unit: builder, team: red, at: [2, 10], name: cal}
      - {unit: builder, team: red, at: [2, 14], name: dot}
      - {unit: idler, team: blue, at: [6, 11], name: squatter}
      - {unit: builder, team: red, at: [18.5, 12], name: eve}
      - {unit: builder, team: blue, at: [21.5, 12], name: rival}
      - {unit: builder, team: red, at: [18, 2], name: fay}
      - {unit: snowman, team: red, at: [21, 2]} # it cannot step off the plot
    victory: {time_limit: 11}
