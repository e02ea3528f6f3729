---@meta
-- The globals of a menu's script, for an editor or a type checker. `docs/menus.md` lists their keys.

---@class Node
---@alias Constructor fun(keys: table): Node

---@type Constructor, Constructor, Constructor, Constructor, Constructor
column, row, panel, text, image = nil, nil, nil, nil, nil
---@type Constructor, Constructor, Constructor, Constructor
button, slider, bar, field = nil, nil, nil, nil
