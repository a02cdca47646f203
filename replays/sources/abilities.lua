on.command("shove", function(command)
    local monk, way, tiles = command.units[1], command.args.way, command.args.tiles
    for _, other in ipairs(level:within(monk, 2)) do
        if other ~= monk and not other:push(way.x * tiles, way.y * tiles) then
            other:damage(5, command.team)
        end
    end
    monk.shove_at = level.tick + level:ticks(2)
end)

on.command("blink", function(command)
    level:emit("blinked", { at = command.units[1], team = command.team })
    command.units[1]:place(command.args.to)
end)

on.command("summon", function(command)
    local team, args = command.team, command.args
    if not level:has_room(args.kind, args.at) then
        return "there is no room"
    end
    level:spawn({ unit = args.kind, team = team, at = args.at })
    team.mana = team.mana - 3
    team.summon_at = level.tick + 3
end)

local spells = {
    hurt = function(unit, power) unit.health = unit.health - power end,
    mend = function(unit, power) unit:heal(power) end,
    ward = function(unit) unit:shield(1) end,
    slay = function(unit) unit:kill() end,
    banish = function(unit) unit:remove() end,
}

on.command("charm", function(command)
    spells[command.args.spell](command.args.whom, command.args.power or 10)
end)

on.command("taunt", function(command)
    local hearers = command.args.aloud and level.teams or command.args.whom
    level:emit("taunted", { team = command.team, amount = command.seat.number + 1, to = hearers })
end)

on.command("ponder", function(command)
    command.team.score = 1
    while true do end
end)
