-- Hooks of each busy kind. They only watch, so the battle goes as it does without them, and what it takes
-- longer is their cost. Red's score tells the benchmark how often they were called.

local calls, wounded, damage_taken, in_middle = 0, 0, 0, 0

on.spawn(function(unit)
    calls = calls + 1
    level:every(0.25, function(timer)
        calls = calls + 1
        if not unit.is_alive then
            timer:cancel()
        elseif unit.health < unit.max_health then
            wounded = wounded + 1
        end
    end)
end)

on.damage(function(_, amount)
    calls, damage_taken = calls + 1, damage_taken + amount
end)

on.death(function()
    calls = calls + 1
end)

on.enter("middle", function()
    calls, in_middle = calls + 1, in_middle + 1
end)

on.exit("middle", function()
    calls, in_middle = calls + 1, in_middle - 1
end)

on.victory(function()
    level:team("red").score = calls
end)
