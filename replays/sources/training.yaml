# Queues fill, are cancelled and die with their producer. Recruits go to a rally point, and wait at the entity limit.
# Ends: draw (time_limit)
name: training
tick_rate: 10
teams: [red, blue]
resources: {gold: 300}
supply: {base: 2, limit: 20}
entity_limit: 8
weapons:
  club: {damage: 10, range: 1, reload: 1}
  ram: {damage: 30, range: 3, reload: 1}
units:
  hall: {health: 200, footprint: [3, 3], trains: worker, accepts: gold, provides: 11}
  camp: {health: 90, footprint: [2, 2], trains: soldier, provides: 2}
  worker: {health: 20, speed: 3, cost: {gold: 10}, time: 1, supply: 1, gather: {resources: gold, load: 5, time: 1}}
  soldier: {health: 50, speed: 3, cost: {gold: 25}, time: 1.5, supply: 2, weapon: club}
  ram: {health: 500, weapon: ram}
  seam: {health: 100, footprint: [1, 1], yields: gold}
levels:
  - name: barracks
    size: [24, 16]
    spawn:
      - {unit: hall, team: red, at: [3.5, 3.5], name: hall}
      - {unit: camp, team: red, at: [4, 12], name: camp}
      - {unit: camp, team: red, at: [18, 12], name: outpost}
      - {unit: seam, team: neutral, at: [9.5, 2.5]}
      - {unit: ram, team: blue, at: [21, 12]}
    victory: {time_limit: 9}
