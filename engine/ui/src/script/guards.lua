-- Bounds the library functions that could work for long without passing an interrupt.

for _, name in { "find", "gmatch", "gsub", "match", "split" } do
    local search = string[name]
    string[name] = function(subject, pattern, ...)
        if type(subject) ~= "string" and type(subject) ~= "number" then
            error(`string.{name} needs a string, and was given {type(subject)}`, 2)
        end
        if #tostring(subject) * #tostring(pattern) > 1e7 then
            error("the text's length times the pattern's is over 10,000,000", 2)
        end
        return search(subject, pattern, ...)
    end
end

local sort = table.sort
function table.sort(list, before)
    sort(list, before or function(one, other) return one < other end)
end

table.move = nil
math.randomseed(1)
