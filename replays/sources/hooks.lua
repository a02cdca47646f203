on.spawn(function(unit)
    unit.born_at = level.tick + 1
end)

on.start(function()
    level.phase = "dawn"
    level:after(1.5, function() level.phase = "noon" end)
    level:after(2, function() level.phase = "dusk" end):cancel()
    level:every(0.4, function(timer)
        level.bells = level.bells + 1
        if level.bells == 105 then
            timer:cancel()
        end
    end)
end)

on.enter("hill", function(unit)
    unit.is_inside = true
    level.visitor = unit
    level:emit("entered", { entity = unit })
end)

on.exit("hill", function(unit)
    unit.is_inside = false
end)

on.tick(function()
    for _, archer in ipairs(level:entities("archer")) do
        archer.walked = archer:distance_to({ 2, 4 })
    end
end)

on.damage(function(unit, amount)
    if unit.type == "knight" then
        return amount - 3
    end
end)

on.death(function(unit, attackers)
    unit.team.last_loss = unit.type
    for _, team in ipairs(attackers) do
        team.kills = team.kills + 1
        level.leader = team
    end
end)

on.leave(function()
    level.bells = level.bells - 1
end)

on.victory(function(result)
    if result.outcome == "draw" and level.leader then
        level:win(level.leader)
    end
end)
