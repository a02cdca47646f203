level:after(0.5, function()
    pcall(function() while true do end end)
    level:win("red")
end)
