# Every hook and timer leaves its mark in a field. The level is played twice, for the field that lasts.
# Ends: red (script), red (script)
name: hooks
tick_rate: 10
teams: [red, blue]
scripts: hooks.lua
stages: {outro: 0}
weapons:
  bow: {damage: 10, range: 3, reload: 0.5}
units:
  archer: {health: 40, speed: 4, weapon: bow}
  knight: {health: 25, speed: 3}
  ghost: {health: 5, lifetime: 1}
fields:
  entity:
    born_at: {type: tick, seen_by: all}
    walked: {type: number, seen_by: allies}
    is_inside: {type: flag, seen_by: all}
  team:
    kills: {type: whole, seen_by: all, lasting: true}
    last_loss: {type: unit_type, seen_by: allies}
  level:
    bells: {type: whole, seen_by: all, default: 100}
    phase: {type: choice, of: [dawn, noon, dusk], seen_by: all}
    visitor: {type: entity, seen_by: all}
    leader: {type: team, seen_by: nobody, lasting: true}
events:
  entered: {text: "{team} is on the hill"}
levels:
  - &hill
    name: first
    size: [20, 8]
    zones: {hill: {from: [6, 0], to: [10, 8]}}
    spawn:
      - {unit: archer, team: red, route: [[2, 4], [14, 4]]}
      - {unit: knight, team: blue, at: [16, 4], after: 0.5}
      - {unit: knight, team: blue, at: [19, 1]}
      - {unit: ghost, team: neutral, at: [8, 1]}
    victory: {time_limit: 6}
  - {<<: *hill, name: second, victory: {time_limit: 1}}
