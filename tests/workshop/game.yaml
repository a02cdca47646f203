# For the tests of the page and the client libraries: every type of field and argument, and keys that clash.
name: workshop
teams: [red, blue]
steering: true
weapons:
  wand: {damage: 1, range: 1, reload: 1}
units:
  wizard: {health: 100, speed: 4, radius: 0.5, weapon: wand}
  frog: {health: 10, speed: 6, radius: 0.5, look: {shape: triangle}}
scripts: rules.lua
fields:
  entity:
    mana: {type: number, default: 2.5, seen_by: allies}
    pet: {type: entity, seen_by: all}
    blink_at: {type: tick, seen_by: allies}
    secret: {type: whole, default: 7, seen_by: nobody}
  team:
    colour: {type: choice, of: [teal, ochre], seen_by: all}
    wish_at: {type: tick, seen_by: allies}
  level:
    east: {type: number, seen_by: all}
    south: {type: number, seen_by: all}
    gift: {type: unit_type, seen_by: all}
    patron: {type: team, seen_by: all}
    loud: {type: flag, seen_by: all}
commands:
  blink: {description: <b>Jump</b> there, key: a, units: [wizard, frog], ready_at: blink_at, args: {to: point}}
  tame: {key: t, units: [wizard, frog], args: {pet: {type: entity, optional: true}}}
  gust: {description: Turn the wind, key: w, args: {way: direction}}
  paint: {key: space, args: {colour: {type: choice, of: [teal, ochre]}}}
  wish:
    key: t
    ready_at: wish_at
    args:
      gift: unit_type
      patron: team
      count: {type: whole, min: 1, max: 5}
      power: {type: number, min: -4, max: 4}
      loud: flag
      again: tick
      extra: {type: whole, optional: true}
      at: point
  hop: {description: Become a frog}
  finish: {}
  fumble: {}
events:
  wished: {text: "<i>{team}</i> got {amount}"}
levels:
  - name: shop
    size: [20, 14]
    spawn:
      - {unit: wizard, team: red, at: [6, 1], name: ada}
      - {unit: wizard, team: blue, at: [14, 1], name: bob}
