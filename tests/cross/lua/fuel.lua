-- The field keeps the round in which the fuel ran out.
level:after(0.1, function()
    while true do
        level.rounds = level.rounds + string.len(string.format("%g", 1.01 ^ math.random(1, 99)))
    end
end)
