on.command("blink", function(command)
    command.units[1]:place(command.args.to)
    command.units[1].blink_at = level.tick + level:ticks(600)
end)

on.command("tame", function(command)
    if command.args.pet == command.units[1] then
        return "nobody is <b>their own</b> pet"
    end
    command.units[1].pet = command.args.pet
end)

on.command("gust", function(command)
    level.east, level.south = command.args.way.x, command.args.way.y
end)

on.command("paint", function(command)
    command.team.colour = command.args.colour
end)

on.command("wish", function(command)
    local args = command.args
    level.gift, level.patron, level.loud = args.gift, args.patron, args.loud
    level:entity("ada").mana = args.power
    command.team.wish_at = args.again
    level:emit("wished", { team = args.patron, amount = args.extra or args.count, at = args.at })
end)

on.command("hop", function(command)
    level:spawn({ unit = "frog", team = command.team, at = { 10, 1 }, seat = command.seat })
end)

on.command("finish", function(command)
    level:win(command.team)
end)

local function misspell(unit)
    return unit.helth
end

on.command("fumble", function()
    print(misspell(level:entity("ada")))
end)
