-- Advice for bots. They know how to run, dodge and shoot in any game, but not what a flag is. So each hero is
-- told where to go in `bot_goal`, and when to dash in `bot_command`. No rule depends on this file.

local GUARD_SEAT = 2 -- from three a side, this seat stays behind
local GUARD_TILES = 12 -- and meets those who come this near to its stand
local DASH_TILES = 7 -- a goal that is further off is worth a dash

--- The opponent who has this team's flag.
---@param team truetick.Team
---@return truetick.Entity?
local function thief_of(team)
    for _, hero in ipairs(team.opponents[1]:entities("hero")) do
        if hero.carries then
            return hero
        end
    end
end

--- The nearest opponent to the team's stand, or else the stand.
---@param team truetick.Team
---@return truetick.Entity
local function guards_goal(team)
    local stand = team:entities("stand")[1]
    for _, hero in ipairs(level:within(stand, GUARD_TILES, "hero")) do
        if hero.team ~= team then
            return hero
        end
    end
    return stand
end

--- With no goal, a bot fights whoever is near, which covers its own carrier.
---@param hero truetick.Entity
---@return truetick.Entity?
local function goal_of(hero)
    local team, rival = hero.team, hero.team.opponents[1]
    if team.flag == "dropped" then
        return team:entities("flag")[1]
    elseif hero.carries and (team.flag == "home" or #team.seats > 1) then
        return team:entities("stand")[1]
    elseif team.flag == "taken" then
        return thief_of(team)
    elseif hero.seat.number == GUARD_SEAT then
        return guards_goal(team)
    elseif rival.flag ~= "taken" then
        return rival:entities("flag")[1]
    end
end

--- By chance, so that no two games are alike and an opponent cannot learn the moment.
---@param hero truetick.Entity
---@return boolean
local function should_dash(hero)
    local is_far = hero.bot_goal ~= nil and hero:distance_to(hero.bot_goal) > DASH_TILES
    return is_far and not hero.carries and hero.team:random(4) == 1
end

level:every(0.2, function()
    for _, hero in ipairs(level:entities("hero")) do
        hero.bot_goal = goal_of(hero)
        hero.bot_command = should_dash(hero) and "dash" or nil
    end
end)
