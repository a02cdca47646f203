local red, horde = level:team("red"), level:team("horde")
local camp, road = level:zone("camp"), level:zone("road")

local function send_orc()
    local orc = level:spawn({ unit = "orc", team = horde, at = { road.x, road.y + horde:random(3) } })
    for _, point in ipairs(road.points) do
        orc:give_order("move", { to = point, queue = true })
    end
end

on.start(function()
    horde.endures = true
    level:spawn({ unit = "archer", team = red, at = { 3, math.random(4, 8) }, seat = red.seats[1] })
    send_orc()
    level:after(1, send_orc)
    level:team("gold"):give_order("attack_move", { to = { 9, 7 } })
end)

local function note_of(unit)
    local facts = { unit.id, unit.name or "", unit.order, tostring(unit.target), tostring(unit.seat) }
    return #table.concat(facts) + (unit:is_seen_by(red) and 100 or 0) + (camp:contains(unit) and 200 or 0)
        + (unit.is_finished and unit.max_health * 1000 or 0)
end

local function tally_of(team)
    local sum = team.living + #team.allies * 10 + #team.opponents * 100 + #team:entities("archer") * 1000
    for _, seat in ipairs(team.seats) do
        sum = sum + seat.heading.x + seat.aim.y + (seat.unit and seat.unit.radius or 0)
    end
    return sum + #team.standing + #camp:entities() + (team:opposes(horde) and level.width or level.height)
end

level:every(0.5, function()
    for _, unit in ipairs(level:entities()) do
        unit.note = note_of(unit)
    end
    for _, team in ipairs(level.teams) do
        team.tally = tally_of(team)
    end
    local captain = level:entity("captain")
    local orc = level:within(captain, 6, "orc")[1]
    if orc then
        captain.team:give_order("attack", { units = { captain }, target = orc })
    end
end)

on.tick(function()
    if level.name == "rout" and level.time >= 1 then
        level:lose()
    elseif level.run == 3 and level.time >= 1 then
        level:draw()
    elseif horde.is_alive and horde:all_dead() then
        horde:defeat()
    end
end)
