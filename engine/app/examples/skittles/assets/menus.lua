---@param children Node[]
---@return Node
local function card(children)
  return column { width = 340, padding = 16, color = "#101820e0", children }
end

return {
  title = card {
    text { "Skittles", size = 36, align = "center" },
    text { "Left and Right aim. Hold Space, and let go to bowl.", align = "center" },
    button { "Play", id = "play" },
  },
  hud = panel { padding = 12,
    text { "", id = "score", size = 24, anchor = "top_left", shadow = "#000" },
    text { "", id = "balls", size = 24, anchor = "top_right", shadow = "#000" },
    bar { id = "power", anchor = "top", width = 200, fill_color = "#f0a030" },
  },
  results = card {
    text { "", id = "total", size = 36, align = "center" },
    button { "Play again", id = "again" },
    button { "Quit", id = "quit" },
  },
}
