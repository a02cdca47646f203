# Skirmish: gather, build, and raze your opponents' buildings. For two to four teams.
#
# To make a game of your own from it, run `truetick new mygame --from skirmish`, edit, and then watch the bots
# play it with `truetick run mygame --bot red=rush --bot blue=turtle`. They go by what units can do, so you
# may rename, add and remove anything. But the maps place the headquarters, the workers and all that is neutral
# by class, so rename those there too. Lengths are tiles, times are seconds, and speeds are tiles a second.
name: skirmish
description: Gather ore, build a base, raise an army and raze your rivals. Strategy for two to four teams.
tick_rate: 20
fog: true

# Green and gold are absent, with all that the maps give them, unless a match seats someone there.
teams:
  - {name: red, colour: "#ee4430"}
  - {name: blue, colour: "#3d82ff"}
  - {name: green, seats: 0, max_seats: 1, colour: "#3fdca4"}
  - {name: gold, seats: 0, max_seats: 1, colour: "#ffd91f"}

stages: {intro: 3, outro: 3}

# What each team starts with. Ore pays for everything; crystal for all but the basics.
resources: {ore: 200, crystal: 0}
supply: {limit: 80}

# The counters come from three things: `against`, which is the percentage of its damage that a weapon does to
# an armour class (light, heavy, aircraft, structure); `targets: ground`; and range.
weapons:
  rifle: {damage: 7, spread: 2, range: 4.5, reload: 0.8, against: {heavy: 40, structure: 70}, colour: "#ffe9a0"}
  rocket: {damage: 36, range: 5.5, reload: 2, speed: 14, against: {light: 30, structure: 70}, colour: "#ffb066"}
  flamer: {damage: 9, range: 3, reload: 0.6, blast: 0.8, targets: ground, against: {heavy: 45, structure: 60},
           colour: "#ff7a2b"}
  cannon: {damage: 48, spread: 6, range: 6, reload: 1.6, speed: 24, targets: ground, against: {light: 55},
           colour: "#fff3d0"}
  # It outranges a turret, but needs others to see for it, and cannot fire at what has come close.
  shell:
    damage: 45
    range: 10
    min_range: 3
    reload: 3
    speed: 12
    blast: 1.4
    targets: ground
    friendly_fire: true
    against: {heavy: 40, structure: 200}
    colour: "#ffc93c"
  chain_gun: {damage: 11, spread: 2, range: 4.5, reload: 0.5, against: {light: 60, structure: 70}, colour: "#fff07a"}
  turret_gun: {damage: 17, spread: 3, range: 6.5, reload: 0.8, colour: "#9be8ff"}
  bandage: {heal: 9, range: 4, reload: 0.4, against: {heavy: 0, aircraft: 0, structure: 0}, colour: "#7dffb0"}

units:
  # Nothing that moves is `vital`, so a team is out as soon as its last building falls.
  # A kill scores a tenth of what the victim cost. In a sprite, `currentColor` stands for the team's colour.
  worker:
    <<: &infantry {armour: light, radius: 0.3, sight: 8, supply: 1, vital: false}
    health: 45
    speed: 3
    cost: {ore: 50}
    time: 9
    score: 5
    gather: {resources: [ore, crystal], load: 8, time: 3}
    builds: [headquarters, bunkhouse, barracks, factory, airfield, turret]
    look: {sprite: sprites/worker.svg, size: 0.95}

  # Cheap, and good against rocketeers and gunships. Bullets do little to vehicles.
  rifleman: {<<: *infantry, health: 85, speed: 2.8, weapon: rifle, cost: {ore: 50}, time: 9, score: 5,
             look: {sprite: sprites/rifleman.svg, size: 1.05}}

  # The answer to tanks and gunships, and helpless against infantry.
  rocketeer:
    {<<: *infantry, health: 70, speed: 2.6, weapon: rocket, cost: {ore: 55, crystal: 15}, time: 11, score: 7,
     look: {sprite: sprites/rocketeer.svg, size: 1.05}}

  # Heals infantry.
  medic: {<<: *infantry, health: 85, speed: 2.6, weapon: bandage, cost: {ore: 35, crystal: 15}, time: 9, score: 5,
          look: {sprite: sprites/medic.svg, size: 1}}

  # Fast and far-sighted. It burns infantry, and gets inside a howitzer's range.
  buggy:
    <<: &vehicle {armour: heavy, radius: 0.45, sight: 8, supply: 2, vital: false}
    health: 130
    speed: 4.5
    sight: 10
    weapon: flamer
    cost: {ore: 100}
    time: 13
    score: 10
    look: {sprite: sprites/buggy.svg, size: 1.25}

  # Beats other vehicles and riflemen. It cannot fire at aircraft.
  tank:
    {<<: *vehicle, health: 300, speed: 2.4, weapon: cannon, supply: 3, cost: {ore: 140, crystal: 60}, time: 20, score: 20,
     look: {sprite: sprites/tank.svg, size: 1.5}}

  # Breaks turrets and crowds from afar.
  howitzer:
    {<<: *vehicle, health: 90, speed: 2.2, weapon: shell, supply: 3, cost: {ore: 120, crystal: 80}, time: 20, score: 20,
     look: {sprite: sprites/howitzer.svg, size: 1.55}}

  # Crosses walls and water, and no vehicle can fire back.
  gunship:
    <<: *vehicle
    armour: aircraft
    flying: true
    health: 170
    speed: 4
    sight: 9
    weapon: chain_gun
    supply: 3
    cost: {ore: 120, crystal: 80}
    time: 20
    score: 20
    look: {sprite: sprites/gunship.svg, size: 1.7}

  # A `footprint` makes a building. The chain of `requires` is barracks, factory, airfield.
  headquarters:
    <<: &building {armour: structure, sight: 7}
    health: 1200
    footprint: [4, 4]
    sight: 10
    cost: {ore: 300}
    time: 35
    score: 30
    accepts: [ore, crystal]
    trains: worker
    provides: 12
    look: {sprite: sprites/headquarters.svg}
  bunkhouse: {<<: *building, health: 300, footprint: [2, 2], cost: {ore: 70}, time: 12, score: 7, provides: 10,
              look: {sprite: sprites/bunkhouse.svg}}
  barracks:
    <<: *building
    health: 600
    footprint: [3, 3]
    cost: {ore: 130}
    time: 22
    score: 13
    trains: [rifleman, rocketeer, medic]
    look: {sprite: sprites/barracks.svg}
  factory:
    <<: *building
    health: 750
    footprint: [3, 3]
    cost: {ore: 150, crystal: 50}
    time: 28
    score: 20
    requires: barracks
    trains: [buggy, tank, howitzer]
    look: {sprite: sprites/factory.svg}
  airfield:
    <<: *building
    health: 600
    footprint: [3, 3]
    cost: {ore: 120, crystal: 80}
    time: 28
    score: 20
    requires: factory
    trains: gunship
    look: {sprite: sprites/airfield.svg}
  turret:
    <<: *building
    health: 320
    footprint: [2, 2]
    sight: 8
    weapon: turret_gun
    cost: {ore: 120}
    time: 18
    score: 12
    requires: barracks
    look: {sprite: sprites/turret.svg}

  # The maps place these for the neutral team. A source's health is what is left in it.
  ore_seam: {health: 1500, footprint: [2, 2], yields: ore,
             look: {sprite: sprites/ore_seam.svg, colour: "#ffa347"}}
  crystal_vein: {health: 1200, footprint: [2, 2], yields: crystal,
                 look: {sprite: sprites/crystal_vein.svg, colour: "#c98bff"}}

  # Nobody fires at a grazer unless told to. Whoever does can pick up the ore that it has swallowed.
  grazer: {health: 40, speed: 1, radius: 0.35, sight: 0, armour: light, wander: 5, drops: {unit: nugget},
           look: {sprite: sprites/grazer.svg, colour: "#e6d8bd", size: 1.1}}
  nugget: {health: 1, sight: 0, lifetime: 60, pickup: {resources: {ore: 25}},
           look: {sprite: sprites/nugget.svg, colour: "#ffa347", size: 0.7}}

# The maps are made for the Tiled editor. They hold the walls, the four starts and all that is neutral.
levels:
  - name: crossings
    map: crossings.tmx
    look: {ground: "#364a2e", walls: "#1f4f73", pattern: specks}
    # After 15 minutes, the side that has destroyed the most wins.
    victory: &last_standing [eliminate, {time_limit: 900, tie_break: [score, gathered]}]
  - name: dunes
    map: dunes.tmx
    look: {ground: "#5c4b32", walls: "#24596b", pattern: specks}
    victory: *last_standing
  - name: bastions
    map: bastions.tmx
    look: {ground: "#343d40", walls: "#737b86", pattern: specks}
    victory: *last_standing
