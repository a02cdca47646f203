on.start(function()
    for _, team in ipairs(level.teams) do
        for _, seat in ipairs(team.seats) do
            local given = seat.parameters
            team.score = team.score + (given.rank or 0) * 100 + #(given.perks or {}) * 10 + #given.deck
        end
    end
end)
