-- Hotel's HUD.

local plate = styled(column, { color = colors.ink .. "a0", padding = { 7, 4 }, gap = 2 })

return {
  hud = panel { padding = 8,
    plate { id = "task", anchor = "top_left",
      words { "", id = "objective", size = 10, color = colors.gold },
    },
    words { "0", id = "score", anchor = "top_right", size = 14, color = colors.gold },
    plate { anchor = "bottom_left", width = 130,
      row { gap = 4, align = "center",
        meter { id = "health", grow = 1, height = 9, fill_color = colors.red },
        words { "", id = "health_points", width = 26, size = 13, align = "end" },
      },
    },
    plate { id = "arms", anchor = "bottom_right", gap = 0, align = "end",
      words { "", id = "weapon", size = 8, color = colors.mist },
      row { gap = 4, align = "center",
        words { "", id = "loaded", size = 18 },
        words { "", id = "spare", color = colors.mist },
      },
    },
    plate { id = "guard", anchor = "bottom", width = 220, visible = false,
      words { "THE BOSS", size = 9, align = "center" },
      meter { id = "guard_health", fill_color = colors.orange },
    },
    words { "", id = "notice", offset = { 0, 96 }, size = 13, align = "center", visible = false },
  },
}
