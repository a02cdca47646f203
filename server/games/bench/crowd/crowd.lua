-- Units walk without a rest from one random point to the next, and in each tick one in fifty changes its
-- health. The first seat's parameter `units` says how many there are.

local TYPES, SPEED, GRAIN, WOUND = { "farmer", "miller", "baker", "smith" }, 3, 256, 10

local red, width, height = level:team("red"), level.width * GRAIN, level.height * GRAIN
local units, count, random = {}, math.floor(tonumber(red.seats[1].parameters.units) or 0), red.random
local wounds_in_a_tick = (count + 25) // 50
-- For each tick, a linked list of the numbers of the units that arrive in it.
local first_to_arrive, next_to_arrive = {}, {}
local order = { to = {} }

local function anywhere()
    order.to[1], order.to[2] = (random(red, width) - 1) / GRAIN, (random(red, height) - 1) / GRAIN
    return order.to
end

local function send_off(number, tick)
    local unit = units[number]
    local arrival = tick + 1 + level:ticks(unit:distance_to(anywhere()) / SPEED)
    unit:give_order("move", order)
    first_to_arrive[arrival], next_to_arrive[number] = number, first_to_arrive[arrival] or false
end

on.start(function()
    local sides, birth = { red, level.teams[2] or level.neutral }, {}
    for i = 0, count - 1 do
        birth.unit, birth.team, birth.at = TYPES[i // 2 % 4 + 1], sides[i % 2 + 1], anywhere()
        units[i + 1] = level:spawn(birth)
        send_off(i + 1, 0)
    end
end)

on.tick(function()
    local tick = level.tick
    while first_to_arrive[tick] do
        local number = first_to_arrive[tick]
        first_to_arrive[tick] = next_to_arrive[number] or nil
        send_off(number, tick)
    end
    for _ = 1, wounds_in_a_tick do
        local unit = units[random(red, count)]
        local health = unit.health
        unit.health = health > WOUND and health - WOUND or unit.max_health
    end
end)
