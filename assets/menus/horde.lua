-- Horde's HUD, and the choice of a boost between rooms.

---@param at integer
---@return Node
local function card(at)
  return choice { id = "card" .. at, width = 150, height = 150, padding = 10, gap = 6,
    image { "icon" .. at, height = 44 },
    words { "", id = "name" .. at, size = 15, color = colors.gold, align = "center" },
    words { "", id = "effect" .. at, width = 130, height = 46, align = "center" },
    words { "", id = "level" .. at, size = 10, color = colors.mist },
  }
end

return {
  hud = panel { padding = 8,
    framed { anchor = "top_left", padding = { 10, 8 }, gap = 2, width = 150,
      row { gap = 4, align = "center",
        meter { id = "health", grow = 1, height = 10, fill_color = colors.red },
        words { "", id = "health_points", width = 24, align = "end" },
      },
      row { gap = 4, align = "center",
        meter { id = "dash", grow = 1, height = 6, fill_color = colors.cyan },
        words { "dash", size = 9, width = 24, align = "end", color = colors.mist },
      },
    },
    framed { anchor = "top", padding = { 10, 8 }, gap = 2, width = 220,
      words { "", id = "task", align = "center" },
      meter { id = "progress", fill_color = colors.gold },
    },
    framed { anchor = "top_right", padding = { 10, 7 }, gap = 0, width = 150,
      words { "", id = "score", size = 14, align = "end", color = colors.gold },
      words { "", id = "room", size = 9, align = "end", color = colors.mist },
    },
    column { id = "banner", offset = { 0, -80 }, gap = 2,
      heading { "", id = "headline", size = 28 },
      words { "", id = "advice", size = 14, align = "center" },
    },
  },
  boosts = dimmed {
    column { gap = 12, align = "center",
      heading { "Pick a boost" },
      row { gap = 10, card(0), card(1), card(2) },
      words { "", id = "next", color = colors.mist },
    },
  },
}
