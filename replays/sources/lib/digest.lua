-- Folds a list into a number that fits a field.
return function(values)
    local sum = 0
    for _, value in ipairs(values) do
        for _, byte in ipairs({ tostring(value):byte(1, -1) }) do
            sum = (sum * 31 + byte) % 1000003
        end
    end
    return sum
end
