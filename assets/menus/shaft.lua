-- Shaft's HUD. A unit is about a pixel of the art, and the shaft is 176 wide.

---@param frame string
---@param id? string
---@return Node
local function icon(frame, id)
  return image { "../sprites/shaft.json#" .. frame .. " 0", id = id }
end

-- A full and an empty icon for each place. The game shows one of the two, or neither.
---@param name string
---@param count integer
---@param full string
---@param empty string
---@return Node[]
local function gauge(name, count, full, empty)
  local icons = {}
  for number = 1, count do
    table.insert(icons, icon(full, name .. " " .. number))
    table.insert(icons, icon(empty, "no " .. name .. " " .. number))
  end
  return icons
end

---@param line string
---@param id? string
---@param color? string
---@return Node
local function label(line, id, color)
  return words { line, id = id, size = 8, color = color or colors.mist, align = "center" }
end

---@param name string
---@param id string
---@param color string
---@return Node
local function figure(name, id, color)
  return column { gap = 0, align = "start",
    label(name),
    words { "0", id = id, size = 13, color = color },
  }
end

return {
  hud = panel { width = 320, height = "100%", padding = { 0, 8 },
    column { anchor = "top_left", width = 58, gap = 6, align = "end",
      row { gap = 1, gauge("heart", 4, "health", "health lost") },
      column { gap = 1, gauge("bullet", 12, "bullet", "bullet spent") },
    },
    column { anchor = "top_right", width = 58, gap = 6, align = "start",
      figure("SCORE", "score", colors.gold),
      figure("DEPTH", "depth", colors.bone),
      figure("TOP COMBO", "best combo", colors.bone),
      row { gap = 3, align = "center", icon("gem"), label("0", "gems", colors.bone) },
    },
    column { id = "banner", anchor = "top", offset = { 0, 14 }, visible = false,
      words { "", id = "zone", size = 16, color = colors.gold, align = "center" },
    },
    framed { id = "hint", anchor = "bottom", slice_scale = 1, padding = { 8, 5 }, gap = 0, align = "center",
      row { gap = 4, label("", "steer keys", colors.gold), label("steer") },
      row { gap = 4, label("", "button key", colors.gold), label("jumps, then shoots down") },
      label("Land or stomp to reload"),
      label("Never stomp on red", nil, colors.red),
    },
  },
}
