-- The screens of a match: its lobby, the wait for its level, what lies over the game, and its results.

---@param screen string
---@param keys table
---@return Node
local function chat(screen, keys)
  keys[1], keys.id, keys.size, keys.color = "", screen .. "_chat", 10, colors.mist
  return words(keys)
end

---@param screen string
---@return Node
local function line(screen)
  return row { typed { id = screen .. "_line", hint = "Say something", most = 120, size = 10 } }
end

local wide = styled(choice, { grow = 1 })

return {
  waiting = dimmed {
    framed { width = 340, gap = 8,
      heading { "", id = "waiting_for" },
      words { "", id = "waiting_detail", align = "center" },
      choice { "Leave", id = "waiting.leave" },
    },
  },

  lobby = dimmed {
    framed { width = 560, gap = 5,
      row { align = "center", justify = "between",
        heading { "Lobby", size = 18 },
        words { "", id = "whereabouts", size = 10, color = colors.cyan },
      },
      row { gap = 14, justify = "between",
        column { gap = 4, padding = { 0, 3 }, each(8, function(at) return words { "", id = "seat" .. at } end) },
        column { width = 270, gap = 3, align = "center",
          image { "thumbnail", id = "thumbnail", width = 192, height = 108 },
          row { width = 270, gap = 4, align = "center", height = 22,
            choice { "<", id = "previous" },
            words { "", id = "level", grow = 1, align = "center", color = colors.gold },
            choice { ">", id = "next" },
          },
          words { "", id = "level_note", size = 10, color = colors.mist },
        },
      },
      chat("lobby", { height = 50 }),
      line("lobby"),
      row { gap = 5,
        wide { "Ready", id = "ready" },
        wide { "Start now", id = "start" },
        wide { "Add bot", id = "add_bot" },
        wide { "Remove bot", id = "remove_bot" },
        wide { "Leave", id = "lobby.leave" },
      },
    },
  },

  play = panel { padding = 8,
    column { id = "counting", offset = { 0, -70 }, gap = 0, align = "center",
      heading { "", id = "play_level", size = 16, color = colors.bone },
      heading { "", id = "count", size = 54 },
    },
    words { "Watching. You play in the next round.", id = "watching", anchor = "bottom", color = colors.cyan },
    chat("play", { anchor = "bottom_left", offset = { 0, -46 }, width = 500 }),
  },

  typing = panel { padding = 8,
    plate { anchor = "bottom_left", offset = { 0, -40 }, width = 514, chat("typing", {}), line("typing") },
  },

  results = panel { padding = 8,
    framed { anchor = "top_right", width = 300, gap = 3,
      heading { "", id = "results_level", size = 18 },
      each(8, function(at) return words { "", id = "placing" .. at, size = 11 } end),
      words { "", id = "results_recap", align = "center", color = colors.cyan },
      words { "", id = "results_wait", size = 10, align = "center", color = colors.mist },
      column { id = "results_controls", gap = 4,
        row { gap = 4,
          wide { "Next", id = "next_level" },
          wide { "Again", id = "again" },
          wide { "Lobby", id = "to_lobby" },
          wide { "Leave", id = "results.leave" },
        },
        line("results"),
      },
    },
    chat("results", { anchor = "bottom_left", width = 500 }),
  },
}
