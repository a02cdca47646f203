-- The field keeps the round in which the census found too much.
local hoard = {}

on.tick(function()
    for _ = 1, 200 do
        level.rounds = #hoard
        hoard[level.rounds + 1] = { string.rep("x", 3000) .. level.rounds, 0.5 }
    end
end)
