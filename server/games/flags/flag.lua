-- The flags: how they are taken, dropped, returned and captured.
--
-- A team's field `flag` says where its own flag is, and a hero's field `carries` holds the one that it has.
-- To win is left to the level's `victory`, which reads the score.

local REACH = 1 -- how near a hero must come to touch a flag or a stand, in tiles
local RETURN_SECONDS = 12 -- how long a dropped flag lies
local STANDOFF_DAMAGE = 8 -- what each carrier loses a second while both flags are taken

---@param team truetick.Team
---@return truetick.Entity
local function stand_of(team)
    return team:entities("stand")[1]
end

---@param flag truetick.Entity
local function send_home(flag)
    flag:place(stand_of(flag.team))
    flag.team.flag = "home"
    flag.team.returns_at = 0
end

---@param flag truetick.Entity
local function recover(flag)
    send_home(flag)
    level:emit("returned", { entity = flag })
end

---@param hero truetick.Entity
---@param flag truetick.Entity
local function take(hero, flag)
    hero.carries = flag
    hero:shield(0)
    flag.team.flag = "taken"
    flag.team.returns_at = 0
    level:emit("taken", { entity = hero })
end

---@param hero truetick.Entity
local function drop(hero)
    local owner = hero.carries.team
    owner.flag = "dropped"
    owner.returns_at = level.tick + level:ticks(RETURN_SECONDS)
    level:emit("dropped", { entity = hero })
end

---@param hero truetick.Entity
local function capture(hero)
    send_home(hero.carries)
    hero.carries = nil
    hero.team.score = hero.team.score + 1
    level:emit("captured", { entity = hero, amount = hero.team.score })
end

--- A flag that nobody carries goes to the nearest hero who touches it and has a use for it.
---@param flag truetick.Entity
local function offer(flag)
    local is_dropped = flag.team.flag == "dropped"
    for _, hero in ipairs(level:within(flag, REACH, "hero")) do
        if hero.team ~= flag.team then
            return take(hero, flag)
        elseif is_dropped then
            return recover(flag)
        end
    end
    if is_dropped and level.tick >= flag.team.returns_at then
        recover(flag)
    end
end

---@param hero truetick.Entity
local function carry(hero)
    hero.carries:place(hero)
    if hero.team.flag == "home" and hero:distance_to(stand_of(hero.team)) <= REACH then
        capture(hero)
    end
end

-- All flags are settled before any capture, so a theft in the same tick stops one, whichever side it is.
on.tick(function()
    for _, flag in ipairs(level:entities("flag")) do
        if flag.team.flag ~= "taken" then
            offer(flag)
        end
    end
    for _, hero in ipairs(level:entities("hero")) do
        if hero.carries then
            carry(hero)
        end
    end
end)

-- Or else two carriers could hide from each other until the time is up.
level:every(1, function()
    for _, hero in ipairs(level:entities("hero")) do
        if hero.carries and hero.team.flag == "taken" then
            hero:damage(STANDOFF_DAMAGE)
        end
    end
end)

on.death(function(unit)
    if unit.carries then
        drop(unit)
    end
end)
