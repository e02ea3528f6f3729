-- The look that the shell and the games share. Screens are laid out for 640 by 360 units.

local colors = {
  ink = "#14101f", night = "#221c35", slate = "#4f4d6e", mist = "#aab1c7", bone = "#f2f0e5",
  red = "#d6383f", orange = "#f2823a", gold = "#ffd15c", lime = "#86bf54", cyan = "#6fd6e8",
}

-- Makes a constructor whose nodes have these keys unless they say otherwise.
---@param make Constructor
---@param style table
---@return Constructor
local function styled(make, style)
  return function(node)
    for key, value in pairs(style) do
      if node[key] == nil then node[key] = value end
    end
    return make(node)
  end
end

-- A node for each number from 0 up to a count.
---@param count integer
---@param make fun(at: integer): Node
---@return Node[]
local function each(count, make)
  local nodes = {}
  for at = 0, count - 1 do table.insert(nodes, make(at)) end
  return nodes
end

return {
  colors = colors,
  each = each,
  styled = styled,
  words = styled(text, { size = 12, color = colors.bone, shadow = colors.ink }),
  heading = styled(text, { size = 22, color = colors.gold, shadow = colors.ink, align = "center" }),
  framed = styled(column, {
    image = "../sprites/ui/panel.png", slice = 4, slice_scale = 2, padding = { 14, 12 }, gap = 4,
  }),
  choice = styled(button, {
    image = "../sprites/ui/button.png", focus_image = "../sprites/ui/focus.png",
    slice = 3, slice_scale = 2, padding = { 10, 4 }, size = 12, color = "#fff", focus_color = "#fff",
    text_color = colors.mist, focus_text_color = colors.bone, shadow = colors.ink,
  }),
  typed = styled(field, { size = 12, grow = 1, padding = { 6, 4 }, color = colors.ink, outline = colors.gold }),
  plate = styled(column, { color = colors.ink .. "d8", padding = { 7, 4 }, gap = 2 }),
  meter = styled(bar, { color = colors.ink, padding = 1, height = 8 }),
  dimmed = styled(panel, { color = colors.ink .. "d8" }),
}
