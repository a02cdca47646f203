on.start(function()
    print("the level " .. level.name .. " begins")
end)
