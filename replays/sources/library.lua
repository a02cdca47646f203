local digest = require "lib.digest"

level:after(0.05, function()
    local mixed = { pear = 1, apple = 2, [7] = 3, [-1.5] = 4, [true] = 5, [false] = 6, [level.neutral] = 7 }
    for _, unit in ipairs(level:entities()) do
        mixed[unit] = unit.team.name
    end
    local seen = { next(mixed), next(mixed, 7), #{ 1, 2, nil, 4 } }
    for key in pairs(mixed) do
        seen[#seen + 1] = key
    end
    level.keys = digest(seen)
end)

level:after(0.1, function()
    local words = { "fig", "plum", "yam", "apple", "pear", "nut" }
    table.sort(words, function(a, b) return #a < #b end)
    level.sorting = digest(words)
end)

level:after(0.15, function()
    local powers = digest({ 2 ^ 0.5, 3 ^ 4, math.exp(1), math.log(10) })
    level.arithmetic = digest({ powers, math.sin(1), math.atan(1, -2), 0 / 0 })
end)

level:after(0.2, function()
    local shouted = ("a quiet word"):gsub("%w+", string.upper)
    local shown = setmetatable({}, { __index = { width = 3.25 } })
    level.text = digest({ shouted .. 1, string.format("%5.1f %s", shown.width, shown), shouted:find("W") })
end)

level:after(0.25, function()
    level.chance = digest({ math.random(), math.random(6), level:team("blue"):random(100) })
end)

local hoard, page = {}, ("x"):rep(4000)

level:every(0.3, function()
    for _ = 1, 800 do hoard[#hoard + 1] = page .. #hoard end
end)
