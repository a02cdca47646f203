local function is_hurt(unit)
    return unit.helth < unit.max_health
end

level:after(0.25, function()
    local was_caught = not pcall(is_hurt, level:entities()[1])
    level:team("red").score = was_caught and 1 or 2
end)

level:after(0.5, function()
    level:team("red").score = is_hurt(level:entities()[1]) and 3 or 4
end)
