# Capture the flag, from one against one to four against four.
# Lengths are tiles, times are seconds, and speeds are tiles a second. [0, 0] is the top left.
name: flags
description: Steal their flag and bring it to your own, three times. One hero each, up to four a side.
tick_rate: 30

teams:
  - {name: red, max_seats: 4, colour: "#f0564a"}
  - {name: blue, max_seats: 4, colour: "#4a9df0"}

stages: {intro: 3, outro: 3}

weapons:
  # Its bullets can be dodged. They fly over hedges, and through what is scenery.
  blaster: {damage: 22, reload: 0.4, range: 8, speed: 18, bullet: 0.2, against: {scenery: 0}, colour: "#ffd84d"}

units:
  hero: {health: 100, regeneration: 3, speed: 6, radius: 0.45, weapon: blaster,
         look: {sprite: sprites/hero.svg, size: 1.5}}
  # These two do nothing by themselves. What they are for is in flag.lua.
  flag: &scenery {health: 1, armour: scenery, solid: false, vital: false,
                  look: {sprite: sprites/flag.svg, size: 3.4}}
  stand: {<<: *scenery, look: {sprite: sprites/stand.svg, size: 3}}

scripts: [flag.lua, dash.lua, coach.lua]

# What the scripts keep here is hashed, recorded and shown to players. A Lua variable is none of these.
fields:
  entity:
    carries: {type: entity, seen_by: all}
    dash_at: {type: tick, seen_by: allies}
    # The built-in bots heed these two in any game, and coach.lua sets them.
    bot_goal: {type: entity, seen_by: allies}
    bot_command: {type: choice, of: [dash], seen_by: allies}
  team:
    flag: {type: choice, of: [home, taken, dropped], default: home, seen_by: all}
    returns_at: {type: tick, seen_by: all}

commands:
  dash:
    description: Dart through shots, the way you run or else aim
    key: e
    units: hero
    ready_at: dash_at  # the server refuses the command until then, and the page counts down
    args: {towards: direction}

events:
  taken: {text: "{team} has the flag!"}
  dropped: {text: "{team} has dropped the flag"}
  returned: {text: "{team}'s flag is back home"}
  captured: {text: "{team} scores, and has {amount}"}
  dashed: {}

levels:
  - name: garden
    map: garden.tmx  # the hedges, the flags, their stands and the heroes' starts; open it in Tiled
    look: {ground: "#3a4634", walls: "#3f7a45"}
    # Each seat steers one hero, and the hero of an empty seat is left out.
    spawn:
      - &red {unit: hero, team: red, seat: 0, at: red_0, respawn: 5, shield: 1.5}
      - {<<: *red, seat: 1, at: red_1}
      - {<<: *red, seat: 2, at: red_2}
      - {<<: *red, seat: 3, at: red_3}
      - &blue {<<: *red, team: blue, at: blue_0}
      - {<<: *blue, seat: 1, at: blue_1}
      - {<<: *blue, seat: 2, at: blue_2}
      - {<<: *blue, seat: 3, at: blue_3}
    victory:
      - {score: 3, text: Bring their flag to yours}
      - {time_limit: 300, tie_break: [score], text: Or lead when time is up}
