-- Units walk without a rest from one random point to the next, and in each tick one in fifty changes its health.
-- The first seat's parameter `units` says how many there are.

local TYPES, SPEED, GRAIN, WOUND = { "farmer", "miller", "baker", "smith" }, 3, 256, 10

local red, units, width, height = level:team("red"), {}, level.width * GRAIN, level.height * GRAIN
-- For each tick, a linked list of the numbers of the units that arrive in it.
local first_to_arrive, next_to_arrive = {}, {}
local order = { to = {} }

local function anywhere()
    order.to[1], order.to[2] = (red:random(width) - 1) / GRAIN, (red:random(height) - 1) / GRAIN
    return order.to
end

local function send_off(number)
    local unit = units[number]
    local arrival = level.tick + math.max(1, level:ticks(unit:distance_to(anywhere()) / SPEED))
    unit:give_order("move", order)
    first_to_arrive[arrival], next_to_arrive[number] = number, first_to_arrive[arrival] or false
end

on.start(function()
    local sides, birth = { red, level.teams[2] or level.neutral }, {}
    for i = 0, tonumber(red.seats[1].parameters.units) - 1 do
        birth.unit, birth.team, birth.at = TYPES[i // 2 % 4 + 1], sides[i % 2 + 1], anywhere()
        units[i + 1] = level:spawn(birth)
        send_off(i + 1)
    end
end)

on.tick(function()
    local tick = level.tick
    while first_to_arrive[tick] do
        local number = first_to_arrive[tick]
        first_to_arrive[tick] = next_to_arrive[number] or nil
        send_off(number)
    end
    for _ = 1, (#units + 25) // 50 do
        local unit = units[red:random(#units)]
        local health = unit.health
        unit.health = health > WOUND and health - WOUND or unit.max_health
    end
end)
