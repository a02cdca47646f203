-- Units walk without a rest from one random point to the next, and in each tick one in fifty changes its health.
-- The first seat's parameter `units` says how many there are.

local TYPES, SPEED, GRAIN, WOUND = { "farmer", "miller", "baker", "smith" }, 3, 256, 10

local red, units = level:team("red"), {}

local function anywhere()
    return { (red:random(level.width * GRAIN) - 1) / GRAIN, (red:random(level.height * GRAIN) - 1) / GRAIN }
end

local function roam(unit)
    local goal = anywhere()
    unit:give_order("move", { to = goal })
    level:after(unit:distance_to(goal) / SPEED, function()
        roam(unit)
    end)
end

on.start(function()
    local sides = { red, level.teams[2] or level.neutral }
    for i = 0, tonumber(red.seats[1].parameters.units) - 1 do
        units[i + 1] = level:spawn({ unit = TYPES[i // 2 % 4 + 1], team = sides[i % 2 + 1], at = anywhere() })
        roam(units[i + 1])
    end
end)

on.tick(function()
    for _ = 1, (#units + 25) // 50 do
        local unit = units[red:random(#units)]
        local health = unit.health
        unit.health = health > WOUND and health - WOUND or unit.max_health
    end
end)
