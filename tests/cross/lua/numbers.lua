-- Every bit of each result goes into a field, so a mismatch names the kind of operation that differs.

local NAN, HUGE = 0 / 0, math.huge
local EDGES = {
    0, 0.0, -0.0, 1, -1, 0.1, 0.5, -2.5, 1e-310, 5e-324, 1e15, 2 ^ 53, 2 ^ 63, -2 ^ 63, 1e308,
    math.maxinteger, math.mininteger, HUGE, -HUGE, NAN, -NAN, HUGE - HUGE, math.sqrt(-1),
}

---@param field string
local function note(field, ...)
    local digest = level[field]
    for _, value in ipairs({ ... }) do
        local text = math.type(value) == "float" and string.format("%a", value) or tostring(value)
        for _, byte in ipairs({ string.byte(text, 1, 250) }) do
            digest = (digest * 31 + byte) % 2147483647
        end
    end
    level[field] = digest
end

-- The result, or else the error's text.
---@param operation function
---@return any
local function try(operation, ...)
    return (select(2, pcall(operation, ...))) or "nothing"
end

---@param a number
---@param b number
local function calculate(a, b)
    -- A fused multiply-add would round the first of these only once.
    note("arithmetic", a * b - a * b, a * b + 0.1, a / b, a // (b + 0.0), a % (b + 0.0), a < b, a == b)
    note("arithmetic", try(math.fmod, a, b), math.floor(a), math.ceil(a), math.max(a, b), math.modf(a))
    note("arithmetic", try(math.tointeger, a), math.abs(a), math.sqrt(a))
    note("powers", a ^ b, a ^ 3, 2 ^ a, math.exp(a), math.log(a), math.log(a, 10))
    note("angles", math.sin(a), math.cos(a), math.tan(a), math.atan(a, b), math.asin(a), math.acos(a))
    note("angles", math.deg(a), math.rad(a))
end

---@param number number
local function write(number)
    note("writing", tostring(number), "" .. number, table.concat({ number }), string.rep(number, 2))
    for _, form in ipairs({ "%s", "%q", "%d", "%x", "%5.2f", "%+.17g", "%E" }) do
        note("writing", try(string.format, form, number))
    end
    note("reading", try(tonumber, tostring(number)), try(tonumber, string.format("%a", number)))
end

local function get(object, key)
    return object[key]
end

local function set(object, key)
    object[key] = 1
end

-- An error's text can repeat an argument, and a script can read that text.
---@param value any
local function misuse(value)
    local ada = assert(level:entity("ada"))
    for _, object in ipairs({ level, ada, ada.team }) do
        note("errors", try(get, object, value), try(set, object, value))
    end
    for _, method in ipairs({ "team", "entity", "zone", "entities", "emit", "ticks", "win" }) do
        note("errors", try(level[method], level, value))
    end
    for _, method in ipairs({ "heal", "shield", "place", "give_order", "distance_to" }) do
        note("errors", try(ada[method], ada, value))
    end
    for _, call in ipairs({ error, select, math.random, string.char, string.format, require, on.enter }) do
        note("errors", try(call, value))
    end
    note("errors", try(level.spawn, level, { unit = value }), try(ada.distance_to, ada, { value, 1 }))
    note("errors", try(string.gsub, "a", "a", value), try(string.find, "-nan", value))
end

local function shuffle()
    local map, list = { [true] = 1, [false] = 2, ["\u{e9}"] = 3, ["~"] = 4, [level.neutral] = 5 }, {}
    for i, monk in ipairs(level:entities()) do
        map[monk] = i
    end
    for i = 1, 20 do
        map["key" .. math.random(1, 999)], map[math.random() * 9], map[math.random(-9, 30)] = i, i, i
        list[i] = { rank = math.random(1, 4), place = i }
    end
    for key, value in pairs(map) do
        note("order", key, value)
    end
    table.sort(list, function(a, b)
        return a.rank < b.rank
    end)
    note("order", #map, (next(map)), list[1].place, list[10].place, list[20].place)
end

-- C's char has a sign on some processors.
local function spell()
    local text = string.char(math.random(128, 255), math.random(32, 126), math.random(128, 255))
    note("bytes", text < "m", text:upper(), string.format("%q", text), text:gsub("[%a\xc0-\xff]", "?"))
end

local function move()
    local ada = assert(level:entity("ada"))
    level.rounded = -1000 * math.sin(level.time) - 1 / 512
    ada:push(math.cos(level.tick) / 3, math.sin(level.tick) / 3)
    note("arithmetic", level.rounded, ada.x, ada:distance_to({ 1.1, 2.2 }))
end

on.tick(function()
    local edge, plain = EDGES[level.tick % #EDGES + 1], (math.random() - 0.5) * 10 ^ math.random(-2, 2)
    for _, other in ipairs(EDGES) do
        calculate(edge, other)
    end
    calculate(plain, math.random() * 3)
    write(edge)
    write(plain)
    misuse(edge)
    shuffle()
    spell()
    move()
end)
