-- The dash. By the time its hook runs, the server has checked all that game.yaml says of the command: that
-- the hero is the sender's own, that it is ready, and that there is a direction.

local TILES = 3.5
local SECONDS = 0.2
local COOLDOWN_SECONDS = 3

--- Pushes a little in each tick, so that the hero is seen to move, and touches the flags on its way.
---@param hero truetick.Entity
---@param way truetick.Vector of any length but 0
local function glide(hero, way)
    local ticks = level:ticks(SECONDS)
    local stride = TILES / ticks / math.sqrt(way.x * way.x + way.y * way.y)
    for tick = 1, ticks do
        level:after(SECONDS * tick / ticks, function()
            hero:push(way.x * stride, way.y * stride)
        end)
    end
end

---@param command truetick.Command
---@return string? refusal for the player to read
local function dash(command)
    local hero, heading = command.units[1], command.seat.heading
    if hero.carries then
        return "you cannot dash with the flag"
    end
    local is_running = heading.x ~= 0 or heading.y ~= 0
    glide(hero, is_running and heading or command.args.towards)
    hero:shield(SECONDS)
    hero.dash_at = level.tick + level:ticks(COOLDOWN_SECONDS)
    level:emit("dashed", { entity = hero })
end

on.command("dash", dash)
