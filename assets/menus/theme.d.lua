---@meta
-- The globals that `theme.lua` gives the other scripts, for an editor or a type checker.

---@type table<string, string>
colors = nil
---@type fun(make: Constructor, style: table): Constructor
styled = nil
---@type fun(count: integer, make: fun(at: integer): Node): Node[]
each = nil
---@type Constructor, Constructor
typed, plate = nil, nil
---@type Constructor, Constructor, Constructor, Constructor, Constructor, Constructor
words, heading, framed, choice, meter, dimmed = nil, nil, nil, nil, nil, nil
