# A game's own commands, with each kind of argument. One is declined and one runs out of fuel; both are recorded.
# Ends: draw (time_limit)
name: abilities
tick_rate: 10
teams: [red, blue]
fog: true
resources: {mana: 10}
scripts: abilities.lua
units:
  monk: {health: 100, speed: 3}
  wolf: {health: 30, speed: 4}
  totem: {health: 30, footprint: [2, 2]}
fields:
  entity:
    shove_at: {type: tick, seen_by: allies}
  team:
    summon_at: {type: tick, seen_by: allies}
commands:
  shove: {units: monk, ready_at: shove_at, args: {way: direction, tiles: {type: number, max: 4}}}
  blink: {units: monk, args: {to: point}}
  summon: {ready_at: summon_at, args: {kind: {type: unit_type, of: [wolf, totem]}, at: point}}
  charm:
    args:
      whom: entity
      spell: {type: choice, of: [hurt, mend, ward, slay, banish]}
      power: {type: whole, min: 1, max: 50, optional: true}
  taunt: {args: {whom: team, aloud: flag}}
  ponder: {}
events:
  taunted: {text: "{team} jeers"}
  blinked: {}
levels:
  - name: dojo
    size: [20, 12]
    spawn:
      - {unit: monk, team: red, at: [4, 6], name: ada}
      - {unit: monk, team: blue, at: [5.5, 6], name: bo}
      - {unit: totem, team: neutral, at: [9, 6]}
    victory: {time_limit: 5}
