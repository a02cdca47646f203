# A co-op scrolling shooter for one to four pilots.
# Lengths are tiles, times are seconds, and speeds are tiles a second. [0, 0] is the top left.
name: raid
description: Fly through coast, canyon and citadel, and bring down the mothership. A shooter for one to four pilots.
tick_rate: 30

teams:
  - {name: pilots, max_seats: 4, colour: "#3fa9ff"}  # one seat, unless a match asks for more
  - {name: raiders, seats: 0, colour: "#f0503c"}     # nobody plays them: they follow the routes in the maps

# A win leads to the next level, and the score carries over. A lost level can be tried once more.
sequence: campaign
retries: 1
stages: {lobby: 120, intro: 3, outro: 2, scores: 8}  # the lobby and the scores end once all are ready

# A weapon with a `bullet` (its radius) fires shots that fly straight, and so can be dodged.
weapons:
  # The pilots' always fire up the field. The last two come from pickups. Only theirs have cool colours.
  cannon: &cannon {damage: 10, reload: 0.17, range: 28, speed: 30, bullet: 0.3, direction: [0, -1], colour: "#2fc8ff"}
  scatter: {<<: *cannon, damage: 8, shots: 3, fan: 20, colour: "#14e0b0"}
  lance: {<<: *cannon, damage: 22, speed: 45, bullet: 0.45, colour: "#3d6bff"}

  # The raiders' are slower than a ship. `min_range` spares a pilot shots from too close to dodge, and
  # each fan leaves gaps that a ship fits through.
  pellet: &pellet {damage: 25, reload: 2.2, range: 20, min_range: 5, speed: 7, bullet: 0.2, colour: "#ff9a1f"}
  bolt: {<<: *pellet, reload: 1.6, range: 26, speed: 9, colour: "#ff4a36"}
  trident: {<<: *pellet, reload: 2.6, range: 26, shots: 3, fan: 40, colour: "#ff3d8b"}
  bombs: {<<: *pellet, damage: 35, reload: 1.5, min_range: 0, speed: 5, bullet: 0.35, direction: [0, 1],
          colour: "#ff8a2b"}
  broadside: {<<: *pellet, reload: 1.8, range: 34, shots: 5, fan: 72, colour: "#ff4a36"}
  starburst: {<<: *pellet, reload: 1.3, range: 34, speed: 8, shots: 7, fan: 120, colour: "#ffe14d"}

# A sprite faces east and is turned to where it heads. Those with `turns: false` are drawn as they should face.
units:
  ship: {health: 100, speed: 11, radius: 0.35, flying: true, solid: false, weapon: cannon,
         look: {sprite: sprites/ship.svg, size: 1.9, turns: false}}

  # In the air. These hurt a ship that they touch, and the small ones die of it.
  drone: &small {health: 10, speed: 6, radius: 0.5, flying: true, solid: false, score: 50,
                 contact: {damage: 25, dies: true},
                 look: {sprite: sprites/drone.svg, size: 1.45}}
  dart: {<<: *small, speed: 11, score: 80,
         look: {sprite: sprites/dart.svg, size: 1.55}}
  wasp: {<<: *small, health: 20, speed: 4.5, radius: 0.6, weapon: pellet, score: 120,
         drops: {unit: medal, chance: 20},
         look: {sprite: sprites/wasp.svg, size: 1.75}}
  mine: {<<: *small, health: 30, speed: 0, radius: 0.6, score: 30, contact: {damage: 40, dies: true},
         look: {sprite: sprites/mine.svg, size: 1.65}}
  bomber: &large {health: 90, speed: 2.5, radius: 1, flying: true, solid: false, weapon: bombs, score: 300,
                  contact: {damage: 30, reload: 0.5}, drops: {unit: repair_kit, chance: 35},
                  look: {sprite: sprites/bomber.svg, size: 2.6, turns: false}}
  gunship: {<<: *large, health: 260, radius: 1.2, weapon: trident, score: 800,
            look: {sprite: sprites/gunship.svg, size: 3, turns: false}}

  # The boss. A unit has one weapon, so its guns are escorts, and its second phase is what it drops.
  mothership: {<<: *large, health: 1400, speed: 1.5, radius: 2.5, weapon: broadside, score: 5000,
               drops: {unit: core},
               look: {sprite: sprites/mothership.svg, size: 6, turns: false}}
  escort: {<<: *large, health: 200, speed: 1.5, weapon: bolt, score: 1000, drops: {unit: repair_kit},
           look: {sprite: sprites/escort.svg, size: 2.5, turns: false}}
  core: {health: 700, speed: 3, radius: 1.3, flying: true, solid: false, wander: 5, weapon: starburst,
         contact: {damage: 30, reload: 0.5}, score: 10000,
         look: {sprite: sprites/core.svg, size: 3.2, turns: false}}

  # On the ground. Ships fly over these.
  truck: {health: 10, speed: 2.5, radius: 0.5, score: 40, drops: {unit: medal, chance: 50},
          look: {sprite: sprites/truck.svg, size: 1.4}}
  turret: {health: 40, radius: 0.7, weapon: pellet, score: 150,
           look: {sprite: sprites/turret.svg, size: 1.8}}
  tank: {health: 60, speed: 1.5, radius: 0.7, weapon: bolt, score: 250, drops: {unit: repair_kit, chance: 15},
         look: {sprite: sprites/tank.svg, size: 1.9}}
  flak: {health: 80, radius: 0.9, weapon: trident, score: 400, drops: {unit: medal, chance: 50},
         look: {sprite: sprites/flak.svg, size: 2.2}}
  reactor: {health: 280, radius: 1.4, weapon: trident, score: 1500, drops: {unit: repair_kit, chance: 50},
            look: {sprite: sprites/reactor.svg, size: 3.2}}

  # Pickups. They lie still, so the field carries them towards the pilots.
  medal: &pickup {health: 1, radius: 0.7, lifetime: 20, pickup: {score: 250},
                  look: {sprite: sprites/medal.svg, colour: "#ffc93c", size: 1.2}}
  repair_kit: {<<: *pickup, pickup: {heal: 50},
               look: {sprite: sprites/repair_kit.svg, colour: "#8dff5d", size: 1.5}}
  shield_cell: {<<: *pickup, pickup: {shield: 8},
                look: {sprite: sprites/shield_cell.svg, colour: "#6fd4ff", size: 1.5}}
  spare_ship: {<<: *pickup, pickup: {lives: 1},
               look: {sprite: sprites/spare_ship.svg, colour: "#ffffff", size: 1.5}}
  scatter_pod: {<<: *pickup, pickup: {weapon: scatter, duration: 25},
                look: {sprite: sprites/scatter_pod.svg, colour: "#14e0b0", size: 1.5}}
  lance_pod: {<<: *pickup, pickup: {weapon: lance, duration: 20},
              look: {sprite: sprites/lance_pod.svg, colour: "#6f94ff", size: 1.5}}

# The raiders and the pickups are in the maps; open one in Tiled. An object's class is its unit, and its
# layer gives its team. A point appears as the window comes near it. A line is a wave that follows it:
# `count` units, one `every` so often, from a `distance` scrolled or `after` a time.
levels:
  - name: coast
    map: coast.tmx
    look: {ground: "#14384f", pattern: specks}
    scroll: &scroll {speed: 2, view: 30, direction: up}
    # Each seat steers one ship, and the ship of an empty seat is left out. `at` names a point of the map.
    spawn: &ships
      - &ship {unit: ship, team: pilots, seat: 0, at: start_0, lives: 3, respawn: 2, shield: 3}
      - {<<: *ship, seat: 1, at: start_1}
      - {<<: *ship, seat: 2, at: start_2}
      - {<<: *ship, seat: 3, at: start_3}
    # The pilots also lose when they have no ship left.
    victory:
      # `waves_cleared` counts what the window stops on, so the maps keep its last rows free of raiders.
      - {all: [waves_cleared], text: Fight through to the gunships and shoot them down}
      - &fuel {not: {survive: 180}, text: Finish before the fuel runs out}

  - name: canyon
    map: canyon.tmx
    look: {ground: "#3b3024", pattern: specks}
    scroll: *scroll
    spawn: *ships
    victory:
      - {destroy: [west_reactor, main_reactor, east_reactor], text: Destroy the three reactors}
      - *fuel

  - name: citadel
    map: citadel.tmx
    look: {ground: "#17122b", pattern: stars}
    scroll: *scroll
    spawn: *ships
    victory:
      - {all: [{destroy: mothership}, waves_cleared], text: Bring down the mothership and its core}
      - *fuel
