-- Lua's library as rule scripts see it. What is left out here does not exist for them. What could differ
-- between runs, or work without burning fuel, is written again in Lua, where each instruction counts.

---@class truetick.Core
---@field charge fun(fuel: integer)
---@field admit_string fun(text: string): string charges for it, and refuses one that is too long
---@field plain_text fun(value: any): string
---@field border fun(list: table): integer
---@field sorted_keys fun(map: table): any[]
---@field metamethod fun(value: any, event: string): any
---@field draw fun(bound: integer): integer from 0 to bound - 1
---@field print_line fun(line: string)
---@field longest_string integer
---@field pcall function
---@field next function
---@field getmetatable function
---@field setmetatable function
---@field load_file function

---@type truetick.Core, table<string, any>
local core, globals = ...

local charge, admit_string, plain_text = core.charge, core.admit_string, core.plain_text
local type, rawget, tointeger, sqrt = type, rawget, math.tointeger, math.sqrt

local MOST_VALUES = 250

---@param into table
---@param from table
---@param names string
---@return table into
local function allow(into, from, names)
    for name in string.gmatch(names, "%w+") do
        into[name] = from[name]
    end
    return into
end

---@param value any
---@param expected string
---@param position integer
---@param name string
local function refuse(value, expected, position, name)
    error(
        string.format("bad argument #%d to '%s' (%s expected, got %s)", position, name, expected, type(value))
    )
end

---@param value any
---@param expected type
---@param position integer
---@param name string
local function check(value, expected, position, name)
    if type(value) ~= expected then
        refuse(value, expected, position, name)
    end
end

---@param value any
---@param position integer
---@param name string
---@return integer
local function whole(value, position, name)
    return math.type(value) and tointeger(value)
        or refuse(value, "whole number", position, name) --[[@as integer]]
end

-- Basic functions -----------------------------------------------------------------------------------------

allow(globals, _G, "assert error ipairs rawequal rawget rawset select tonumber type")
allow(globals, core, "getmetatable next pcall setmetatable")
globals._G, globals.require = globals, core.load_file

---@param value any
---@return string
function globals.tostring(value)
    local describe = core.metamethod(value, "__tostring")
    return plain_text(describe and describe(value) or value)
end
local text_of = globals.tostring

---@param map table
---@return function
function globals.pairs(map)
    check(map, "table", 1, "pairs")
    local own_way = core.metamethod(map, "__pairs")
    if own_way then
        return own_way(map)
    end
    local keys, index = core.sorted_keys(map), 0
    return function()
        local key, value
        repeat
            index = index + 1
            key = keys[index]
            value = rawget(map, key)
        until key == nil or value ~= nil
        return key, value
    end
end

---@param value table|string
---@return integer
function globals.rawlen(value)
    return type(value) == "table" and core.border(value) or rawlen(value)
end

---@param handler function
---@param has_succeeded boolean
---@return boolean, ...
local function handle(handler, has_succeeded, ...)
    if has_succeeded then
        return true, ...
    end
    return false, (handler((...)))
end

-- Lua would call the handler where the error is raised, which may be inside the hook that counts.
---@param body function
---@param handler function
---@return boolean, ...
function globals.xpcall(body, handler, ...)
    return handle(handler, core.pcall(body, ...))
end

function globals.print(...)
    local values, line = table.pack(...), ""
    for i = 1, values.n do
        line = string.sub(string.format(i > 1 and "%s %s" or "%s%s", line, text_of(values[i])), 1, 1000)
        admit_string(line)
    end
    core.print_line(line)
end

-- Tables --------------------------------------------------------------------------------------------------

local lists = { pack = table.pack }
globals.table = lists

---@generic T: table
---@param from table
---@param first integer
---@param last integer
---@param at integer
---@param to T?
---@return T
function lists.move(from, first, last, at, to)
    to = to or from
    first, last, at = whole(first, 2, "move"), whole(last, 3, "move"), whole(at, 4, "move")
    local shift, step = at - first, 1
    if at > first and rawequal(from, to) then
        first, last, step = last, first, -1
    end
    for i = first, last, step do
        to[i + shift] = from[i]
    end
    return to
end

---@param list any[]
function lists.insert(list, ...)
    check(list, "table", 1, "insert")
    local last, count, at, value = #list, select("#", ...), ...
    if count == 1 then
        list[last + 1] = at
    elseif count ~= 2 then
        error("wrong number of arguments to 'insert'")
    elseif whole(at, 2, "insert") < 1 or at > last + 1 then
        error("bad argument #2 to 'insert' (position out of bounds)")
    else
        lists.move(list, at, last, at + 1)[at] = value
    end
end

---@param list any[]
---@param at integer?
---@return any
function lists.remove(list, at)
    check(list, "table", 1, "remove")
    local last = #list
    at = whole(at or last, 2, "remove")
    if at ~= last and (at < 1 or at > last + 1) then
        error("bad argument #2 to 'remove' (position out of bounds)")
    end
    local value = list[at]
    lists.move(list, at + 1, last, at)[math.max(at, last)] = nil
    return value
end

---@param list (string|number)[]
---@param between string?
---@param first integer?
---@param last integer?
---@return string
function lists.concat(list, between, first, last)
    check(list, "table", 1, "concat")
    local text, joint = "", ""
    for i = whole(first or 1, 3, "concat"), whole(last or #list, 4, "concat") do
        text, joint = text .. joint .. list[i], between or ""
    end
    return text
end

---@param first integer
---@param last integer
---@param name string
local function pay_for_values(first, last, name)
    if last + 0.0 - first >= MOST_VALUES then
        error(string.format("'%s' gives at most %d values", name, MOST_VALUES))
    end
    charge(first <= last and last - first or 0)
end

---@param list any[]
---@param first integer?
---@param last integer?
---@return ...
function lists.unpack(list, first, last)
    check(list, "table", 1, "unpack")
    first, last = whole(first or 1, 2, "unpack"), whole(last or #list, 3, "unpack")
    pay_for_values(first, last, "unpack")
    return table.unpack(list, first, last)
end

---@alias truetick.Order fun(a: any, b: any): boolean

---@type truetick.Order
local function is_less(a, b)
    return a < b
end

---@param list any[]
---@param first integer
---@param last integer
---@param goes_before truetick.Order
---@param spare any[]
local function merge_sort(list, first, last, goes_before, spare)
    if first >= last then
        return
    end
    local middle = (first + last) // 2
    merge_sort(list, first, middle, goes_before, spare)
    merge_sort(list, middle + 1, last, goes_before, spare)
    for i = first, middle do
        spare[i] = list[i]
    end
    local left, right = first, middle + 1
    while left <= middle do
        local out = left + right - middle - 1
        if right <= last and goes_before(list[right], spare[left]) then
            list[out], right = list[right], right + 1
        else
            list[out], left = spare[left], left + 1
        end
    end
end

-- Items that tie keep their order.
---@param list any[]
---@param goes_before truetick.Order?
function lists.sort(list, goes_before)
    check(list, "table", 1, "sort")
    merge_sort(list, 1, #list, goes_before or is_less, {})
end

-- Strings -------------------------------------------------------------------------------------------------

local strings = {}
globals.string = strings

-- Lua would write NaN with the sign that this processor gives it.
---@param value any
---@return any
local function spelled(value)
    return type(value) == "number" and plain_text(value) or value
end

---@param value any
---@param position integer
---@param name string
---@return string
local function text_argument(value, position, name)
    value = spelled(value)
    check(value, "string", position, name)
    return value
end

for _, name in ipairs({ "lower", "upper", "reverse" }) do
    strings[name] = function(text)
        return admit_string(string[name](text_argument(text, 1, name)))
    end
end

---@param text string
---@return integer
function strings.len(text)
    return string.len(spelled(text))
end

---@param text string
---@return string
function strings.sub(text, ...)
    return admit_string(string.sub(spelled(text), ...))
end

---@return string
function strings.char(...)
    return admit_string(string.char(...))
end

---@param text string
---@param first integer?
---@param last integer?
---@return integer ...
function strings.byte(text, first, last)
    text = string.sub(spelled(text), first or 1, last or first or 1)
    pay_for_values(1, string.len(text), "byte")
    return string.byte(text, 1, -1)
end

---@param text string
---@param count integer
---@param between string?
---@return string
function strings.rep(text, count, between)
    text, between = text_argument(text, 1, "rep"), text_argument(between or "", 3, "rep")
    -- This many are enough to pass the limit, unless they are all empty.
    local enough = core.longest_string // math.max(string.len(text) + string.len(between), 1) + 2
    count = math.min(whole(count, 2, "rep"), enough)
    charge(math.max(count, 0))
    return admit_string(string.rep(text, count, between))
end

---@param form string
---@return string
function strings.format(form, ...)
    form = admit_string(text_argument(form, 1, "format"))
    if string.find(string.gsub(form, "%%%%", ""), "%%[-+ #%d.]*p") then
        error("an address differs between runs, so there is no %p")
    end
    local values = table.pack(...)
    charge(string.len(form) + 32 * values.n)
    for i = 1, values.n do
        local value = values[i]
        if type(value) ~= "number" then
            values[i] = text_of(value)
        elseif value ~= value then
            values[i] = math.abs(value)
        end
    end
    return admit_string(string.format(form, table.unpack(values, 1, values.n)))
end

-- No hook sees a pattern backtrack, so it pays beforehand for the worst case: every way to share the text out
-- between its start and its repetitions.
---@param name string
---@param text any
---@param pattern any
---@param is_plain boolean?
---@return string text, string pattern
local function pay_for_search(name, text, pattern, is_plain)
    text, pattern = text_argument(text, 1, name), text_argument(pattern, 2, name)
    local repetitions = 0
    if not is_plain then
        -- Escapes and sets repeat nothing. After a %b, though, what looks like one may be none.
        local bare = string.find(pattern, "%b", 1, true) and pattern
            or string.gsub(string.gsub(pattern, "%%[^1-9]", "."), "%[^?.[^%]]*%]", ".")
        repetitions = select(2, string.gsub(bare, "[-+*?%%]", ""))
    end
    local length, ways = string.len(text), 1.0
    for i = 1, repetitions + 1 do
        ways = ways * (length + i) / i
    end
    local size = string.len(pattern) + 1
    charge(math.floor(math.min((ways + size) * size / 32, 1e9)) + size)
    return text, pattern
end

---@param text string
---@param pattern string
---@param first integer?
---@param is_plain boolean?
---@return ...
function strings.find(text, pattern, first, is_plain)
    text, pattern = pay_for_search("find", text, pattern, is_plain)
    return string.find(text, pattern, first, is_plain)
end

---@param text string
---@param pattern string
---@return ...
function strings.match(text, pattern, ...)
    text, pattern = pay_for_search("match", text, pattern)
    return string.match(text, pattern, ...)
end

---@param text string
---@param pattern string
---@return function
function strings.gmatch(text, pattern, ...)
    text, pattern = pay_for_search("gmatch", text, pattern)
    local find_next, has_ended = string.gmatch(text, pattern, ...), false
    local function pass_on(first, ...)
        has_ended = first == nil
        return first, ...
    end
    -- Past its end or an error, it would search the rest of the text again each time.
    return function()
        if not has_ended then
            has_ended = true
            return pass_on(find_next())
        end
    end
end

---@param text string
---@param pattern string
---@param replacement string|table|function
---@return string, integer
function strings.gsub(text, pattern, replacement, ...)
    text, pattern = pay_for_search("gsub", text, pattern)
    local given = spelled(replacement)
    local function replace(...)
        local value =
            spelled(type(given) == "table" and given[(...)] or type(given) == "function" and given(...))
        return type(value) == "string" and admit_string(value) or value
    end
    if type(given) == "string" then
        charge((string.len(text) + 1) * (string.len(given) + 1) // 8)
    end
    local is_computed = type(given) == "table" or type(given) == "function"
    local result, count = string.gsub(text, pattern, is_computed and replace or given, ...)
    return admit_string(result), count
end

local of_strings = getmetatable("")
of_strings.__index, of_strings.__pow = strings, nil

-- Mathematics ---------------------------------------------------------------------------------------------
-- IEEE 754 fixes every bit of + - * / and the square root. The C library's functions differ between machines.

local maths = allow({}, math, "abs ceil deg floor fmod max min modf rad sqrt tointeger type ult")
globals.math = allow(maths, math, "huge maxinteger mininteger pi")

local PI, LN2, HUGE, NAN = math.pi, 0.6931471805599453, math.huge, 0 / 0

---@param low integer?
---@param high integer?
---@return number
function maths.random(low, high)
    if not low then
        return core.draw(1 << 30) / (1 << 30)
    end
    low, high = high and whole(low, 1, "random") or 1, whole(high or low, high and 2 or 1, "random")
    if low > high or high + 0.0 - low >= 0x7fffffff then
        error("bad argument to 'random' (the interval is empty, or holds 2^31 numbers or more)")
    end
    return low + core.draw(high - low + 1)
end

-- The series x - x^3/3! + ... when `degree` is 1, and 1 - x^2/2! + ... when it is 0.
---@param x number
---@param degree integer
---@return number
local function wave_series(x, degree)
    local sum = 1.0
    for n = 16 + degree, 2, -2 do
        sum = 1 - sum * x * x / (n * (n - 1))
    end
    return degree == 1 and x * sum or sum
end

---@param angle number
---@param quarter_turns integer
---@return number
local function sine(angle, quarter_turns)
    local quarters = (angle / (PI / 2) + 0.5) // 1
    local rest, quarter = angle - quarters * (PI / 2), (quarters + quarter_turns) % 4
    local value = wave_series(rest, quarter % 2 == 0 and 1 or 0)
    return quarter >= 2 and 0 - value or value
end

---@param angle number
---@return number
function maths.sin(angle)
    check(angle, "number", 1, "sin")
    return sine(angle, 0)
end

---@param angle number
---@return number
function maths.cos(angle)
    check(angle, "number", 1, "cos")
    return sine(angle, 1)
end

---@param angle number
---@return number
function maths.tan(angle)
    check(angle, "number", 1, "tan")
    return sine(angle, 0) / sine(angle, 1)
end

-- The series x + x^3/3 + x^5/5 + ..., for a small x whose square is given, or its negative.
---@param x number
---@param square number
---@return number
local function odd_series(x, square)
    local sum = 0.0
    for n = 23, 1, -2 do
        sum = 1 / n + sum * square
    end
    return x * sum
end

---@param y number
---@param x number?
---@return number
function maths.atan(y, x)
    x = x or 1
    check(y, "number", 1, "atan")
    check(x, "number", 2, "atan")
    local across, up = math.abs(x + 0.0), math.abs(y + 0.0)
    local slope = up == 0 and 0.0 or up > across and across / up or up / across
    for _ = 1, 2 do -- halves the angle
        slope = slope / (1 + sqrt(1 + slope * slope))
    end
    local angle = up == across and up > 0 and PI / 4 or 4 * odd_series(slope, -slope * slope)
    angle = up > across and PI / 2 - angle or angle
    angle = x < 0 and PI - angle or angle
    return y < 0 and -angle or angle
end

---@param x number
---@return number
function maths.asin(x)
    check(x, "number", 1, "asin")
    return maths.atan(x, sqrt((1 - x) * (1 + x)))
end

---@param x number
---@return number
function maths.acos(x)
    check(x, "number", 1, "acos")
    return maths.atan(sqrt((1 - x) * (1 + x)), x)
end

---@param base number
---@param exponent integer
---@return number
local function whole_power(base, exponent)
    local power, square, bits = 1.0, base + 0.0, math.abs(exponent)
    while bits ~= 0 do
        power = bits & 1 == 1 and power * square or power
        square, bits = square * square, bits >> 1
    end
    return exponent < 0 and 1 / power or power
end

---@param x number
---@return number
function maths.exp(x)
    check(x, "number", 1, "exp")
    local doublings = tointeger(x // LN2)
    if not doublings or math.abs(x) > 750 then
        return x > 0 and HUGE or x < 0 and 0.0 or NAN
    end
    local rest, sum = x - doublings * LN2, 1.0
    for n = 17, 1, -1 do
        sum = 1 + sum * rest / n
    end
    return sum * whole_power(2, doublings)
end

---@param x number
---@return number
local function logarithm(x)
    if not (x > 0 and x < HUGE) then
        return x == 0 and -HUGE or x > 0 and HUGE or NAN
    end
    local doublings = 0
    while x > 1.42 or x < 0.7 do
        x, doublings = x > 1 and x / 2 or x * 2, x > 1 and doublings + 1 or doublings - 1
    end
    local ratio = (x - 1) / (x + 1)
    return doublings * LN2 + 2 * odd_series(ratio, ratio * ratio)
end

---@param base number
---@param exponent number
---@return number
local function power(base, exponent)
    local times = tointeger(exponent)
    if times then
        return whole_power(base, times)
    end
    return exponent == 0.5 and sqrt(base) or maths.exp(exponent * logarithm(base))
end

---@param x number
---@param base number?
---@return number
function maths.log(x, base)
    check(x, "number", 1, "log")
    if not base then
        return logarithm(x)
    end
    check(base, "number", 2, "log")
    local exponent = logarithm(x) / logarithm(base)
    local nearest = (exponent + 0.5) // 1
    return power(base, nearest) == x and nearest or exponent
end

return power
