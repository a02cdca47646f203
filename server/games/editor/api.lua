---@meta
-- What Truetick's rule scripts can use, for lua-language-server. No game loads this file.
-- Write it again, with `truetick annotations GAME`, when the game has new fields or names.
-- Lengths are tiles and times are seconds.

---@class truetick.Vector
---@field x number
---@field y number

---`{3, 4.5}`, or anything with an `x` and a `y`.
---@alias truetick.Point [number, number]|truetick.Vector|truetick.Entity|truetick.Zone

---@alias truetick.AnyTeam truetick.Team|truetick.TeamName

---Runs another file of the game, once in a level run, and gives what that returns.
---@param name string Such as `"lib.waves"` for lib/waves.lua. It must stand here in quotes.
---@return any
function require(name) end

-- Entities ------------------------------------------------------------------------------------------------

---A unit, a building or a pickup. Once it is dead its methods do nothing, and from the next tick its place,
---name, seat, order, target and fields are nil.
---@class truetick.Entity
---@field id string Such as `red/soldier/3`.
---@field type truetick.UnitType The name of its unit type.
---@field team truetick.Team Its owner.
---@field level truetick.Level The level that it is on.
---@field is_alive boolean False once it has died or left the field.
---@field health integer Can be set: at once, through any shield, up to `max_health`. At 0 it dies.
---@field max_health integer Its type's health.
---@field radius number Its type's radius.
---@field x number Its centre, from the left.
---@field y number Its centre, from the top.
---@field name truetick.SpawnName? Its spawn name.
---@field seat truetick.Seat? The seat that steers it.
---@field order truetick.Activity What it is doing.
---@field target truetick.Entity? What it fires at.
---@field is_finished boolean False while it is being built.
local Entity = {}

---Adds to the damage that lands on it with the tick's shots.
---@param amount number
---@param team? truetick.AnyTeam Gets the credit for a kill.
function Entity:damage(amount, team) end

---Adds to the healing that lands on it after the tick's shots.
---@param amount number
function Entity:heal(amount) end

---Kills it at once, with its drops and its next life.
function Entity:kill() end

---Takes it off the field at once, with no drops and no next life.
function Entity:remove() end

---Shields it for that long, or with 0 no longer.
---@param seconds number
function Entity:shield(seconds) end

---Puts it at the nearest place with room.
---@param point truetick.Point
---@return boolean has_room
function Entity:place(point) end

---Moves it by that much, sliding along walls.
---@param x number
---@param y number
---@return boolean met_no_wall
function Entity:push(x, y) end

---@class truetick.OrderOptions
---@field to? truetick.Point Where to.
---@field target? truetick.Entity It must be in the team's sight.
---@field unit? truetick.UnitType What to build or train.
---@field queue? boolean Puts the order behind those that the unit has.

---Gives it an order, as a player would.
---@param order truetick.Verb
---@param options? truetick.OrderOptions
---@return boolean is_accepted
---@return string? refusal
function Entity:give_order(order, options) end

---Measures from its centre.
---@param point truetick.Point
---@return number tiles
function Entity:distance_to(point) end

---Tells whether it is in that team's sight.
---@param team truetick.AnyTeam
---@return boolean
function Entity:is_seen_by(team) end

-- Teams ---------------------------------------------------------------------------------------------------

---A team. It also has each of the game's resources, by its name.
---@class truetick.Team
---@field name truetick.TeamName As the game has it.
---@field level truetick.Level The level that it plays.
---@field opponents truetick.Team[] The teams that it fights.
---@field allies truetick.Team[] Its side, itself included.
---@field seats truetick.Seat[] Its players.
---@field score integer Can be set: its points in this level run, which may be negative.
---@field living integer How many entities it has.
---@field is_alive boolean Whether it is still in the game.
---@field standing truetick.Standing How it stands, as clients are told.
---@field endures boolean Can be set: whether it stays in the game without a vital unit.
local Team = {}

---Tells whether it has no entity.
---@return boolean
function Team:all_dead() end

---Tells whether that is an opponent.
---@param team truetick.AnyTeam
---@return boolean
function Team:opposes(team) end

---Lists its living entities, or those of a unit type.
---@param type? truetick.UnitType
---@return truetick.Entity[]
function Team:entities(type) end

---@class truetick.GroupOrderOptions: truetick.OrderOptions
---@field units? truetick.Entity[] Without them, all of the team's.

---Orders its units as one group.
---@param order truetick.Verb
---@param options? truetick.GroupOrderOptions
---@return boolean is_accepted
---@return string? refusal
function Team:give_order(order, options) end

---Puts it out. If one side is then left, that wins.
function Team:defeat() end

---Draws a whole number from 1 to n, from the team's own stream.
---@param n integer
---@return integer
function Team:random(n) end

-- Seats, zones and timers ---------------------------------------------------------------------------------

---A player's place in a team.
---@class truetick.Seat
---@field team truetick.Team Its team.
---@field number integer From 0 within the team.
---@field parameters table<string, any> Its parameters, with the game's defaults for those that it lacks.
---@field unit truetick.Entity? The entity that it steers.
---@field heading truetick.Vector The direction of its last `steer`.
---@field aim truetick.Vector The direction of its last `fire`.

---All of the level's zones that have one name.
---@class truetick.Zone
---@field name truetick.ZoneName As the game or its map has it.
---@field x number The centre of the first, or its start if that is a route.
---@field y number The centre of the first, or its start if that is a route.
---@field points truetick.Vector[] The corners of the first, or its route.
local Zone = {}

---Tells whether the point is in one of them.
---@param point truetick.Point
---@return boolean
function Zone:contains(point) end

---Lists the living entities whose centres are in one of them.
---@param type? truetick.UnitType
---@return truetick.Entity[]
function Zone:entities(type) end

---What `level:after` and `level:every` give.
---@class truetick.Timer
local Timer = {}

---Stops it.
function Timer:cancel() end

-- The level -----------------------------------------------------------------------------------------------

---The level run that is being played.
---@class truetick.Level
---@field name truetick.LevelName As the game has it.
---@field width integer In tiles.
---@field height integer In tiles.
---@field run integer The number of this level run, from 1.
---@field tick integer How long it has been played, in ticks.
---@field time number How long it has been played, in seconds.
---@field teams truetick.Team[] All teams of the match but the neutral one.
---@field neutral truetick.Team The team that opposes nobody.
local Level = {}

---Gives a team.
---@param name truetick.AnyTeam
---@return truetick.Team
function Level:team(name) end

---Gives the living entity with that spawn name or id.
---@param name truetick.SpawnName|string
---@return truetick.Entity?
function Level:entity(name) end

---Gives a zone, if this level has it.
---@param name truetick.ZoneName
---@return truetick.Zone?
function Level:zone(name) end

---Lists all living entities, or those of a unit type.
---@param type? truetick.UnitType
---@return truetick.Entity[]
function Level:entities(type) end

---Lists the living entities whose centres are that near, the nearest first.
---@param point truetick.Point
---@param radius number
---@param type? truetick.UnitType
---@return truetick.Entity[]
function Level:within(point, radius, type) end

---Tells whether walls and buildings leave room for one just there.
---@param type truetick.UnitType
---@param point truetick.Point
---@return boolean
function Level:has_room(type, point) end

---@class truetick.SpawnOptions
---@field unit truetick.UnitType What appears.
---@field team truetick.AnyTeam Its owner.
---@field at truetick.Point It takes the nearest place with room.
---@field seat? truetick.Seat A seat without a unit, to steer it. The game needs `steering: true`.

---Gives a new entity, or nil when there is no room within 16 tiles, or the team is full or has been put out.
---@param options truetick.SpawnOptions
---@return truetick.Entity?
function Level:spawn(options) end

---@class truetick.EventOptions
---@field entity? truetick.Entity What it happened to.
---@field target? truetick.Entity Another that had a part in it.
---@field team? truetick.AnyTeam The entity's by default.
---@field at? truetick.Point Where it happened.
---@field amount? integer A number of its own.
---@field to? truetick.AnyTeam|truetick.AnyTeam[] Else those who see `entity`, or else `at`, or else all.

---Sends one of the game's events.
---@param name truetick.EventName
---@param options? truetick.EventOptions
function Level:emit(name, options) end

---Calls the function once, after at least a tick.
---@param seconds number
---@param callback fun(timer: truetick.Timer)
---@return truetick.Timer
function Level:after(seconds, callback) end

---Calls the function each time that this has passed, and at most once a tick.
---@param seconds number
---@param callback fun(timer: truetick.Timer)
---@return truetick.Timer
function Level:every(seconds, callback) end

---Gives the nearest number of ticks.
---@param seconds number
---@return integer
function Level:ticks(seconds) end

---Ends the level at the end of this tick. Allies win too, and opponents who win in one tick draw.
---@param team truetick.AnyTeam|truetick.AnyTeam[]
function Level:win(team) end

---Ends the level as a loss for all players.
function Level:lose() end

---Ends the level as a draw.
function Level:draw() end

---@type truetick.Level
level = Level

-- Hooks ---------------------------------------------------------------------------------------------------

---One of the game's own commands, with its arguments checked.
---@class truetick.Command
---@field team truetick.Team The sender's team.
---@field seat truetick.Seat? The sender; nil for a team without seats.
---@field units truetick.Entity[] Those that can carry it out.
---@field args table<string, any> Its arguments, by name.

---How the level has been decided.
---@class truetick.Result
---@field outcome truetick.Outcome For the teams of players.
---@field reason truetick.Reason What settled it.
---@field winners truetick.Team[] Empty unless a side has won.

---Sets hooks. Several of one kind run in the order in which they were set.
---@class truetick.Hooks
local Hooks = {}

---Once, in tick 0, after the first spawns' hooks and before any lobby.
---@param hook fun()
function Hooks.start(hook) end

---In each tick, after everything has moved and fired, and before damage lands.
---@param hook fun()
function Hooks.tick(hook) end

---As an entity appears, or its foundation is laid.
---@param hook fun(entity: truetick.Entity)
function Hooks.spawn(hook) end

---Once for all that an unshielded entity is about to take in this tick. Return a number to change the amount.
---@param hook fun(entity: truetick.Entity, amount: integer, attackers: truetick.Team[]): number?
function Hooks.damage(hook) end

---For each entity that has died in this tick.
---@param hook fun(entity: truetick.Entity, attackers: truetick.Team[])
function Hooks.death(hook) end

---For each entity that has left the field alive.
---@param hook fun(entity: truetick.Entity)
function Hooks.leave(hook) end

---Once the level is decided. It can still change scores, or decide otherwise.
---@param hook fun(result: truetick.Result)
function Hooks.victory(hook) end

---When an entity's centre has crossed into the zone, or it appears there.
---@param zone truetick.ZoneName|truetick.Zone
---@param hook fun(entity: truetick.Entity, zone: truetick.Zone)
function Hooks.enter(zone, hook) end

---When an entity's centre has crossed out of the zone, or it ends there.
---@param zone truetick.ZoneName|truetick.Zone
---@param hook fun(entity: truetick.Entity, zone: truetick.Zone)
function Hooks.exit(zone, hook) end

---@type truetick.Hooks
on = Hooks
