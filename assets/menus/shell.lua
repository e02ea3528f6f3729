-- The launcher's menu, and the screens round every game. The game fills in what differs.
-- A button whose id is SCREEN.DEED does the same wherever it is.

---@param id string
---@param height number
---@return Node[]
local function logo(id, height)
  return { image { id, id = id, height = height }, heading { "", id = id .. "_words" } }
end

---@param screen string
---@return Node
local function notice(screen)
  return plate { id = screen .. "_warning", visible = false, anchor = "bottom", width = "100%", padding = { 8, 2 },
    words { "", id = screen .. "_notice", width = "100%", size = 9, align = "center", color = colors.orange },
  }
end

---@param screen string
---@return Node
local function best(screen)
  return column { gap = 1,
    words { "Best scores", id = screen .. "_best", color = colors.gold, align = "center" },
    each(5, function(at) return words { "", id = screen .. "_best" .. at, color = colors.mist } end),
  }
end

---@param label string
---@param ... Node
---@return Node
local function setting(label, ...)
  return row { align = "center", height = 24, words { label, width = 110 }, ... }
end

---@param label string
---@param keys table
---@return Node
local function slide(label, keys)
  local look = { grow = 1, height = 16, color = colors.slate, fill_color = colors.cyan,
    knob_color = colors.bone, outline = colors.gold }
  return setting(label, styled(slider, look)(keys), words { "", id = keys.id .. "_value", width = 32, align = "end" })
end

---@param label string
---@param id string
---@return Node
local function switch(label, id)
  return setting(label, choice { "", id = id, grow = 1 })
end

---@param label string
---@param keys table
---@return Node
local function entry(label, keys)
  return setting(label, typed(keys))
end

-- The screen on which a match is hosted or joined.
---@param screen string
---@param title string
---@param ... Node
---@return Node
local function meeting(screen, title, ...)
  return dimmed {
    framed { width = 380,
      heading { title },
      entry("Your name", { id = screen .. "_name", hint = "Player", most = 16 }),
      { ... },
      entry("Password", { id = screen .. "_password", hint = "None", most = 64 }),
      words { "", id = screen .. "_reason", visible = false, size = 11, color = colors.orange },
      row { gap = 6,
        choice { screen == "host" and "Open the lobby" or "Connect", id = screen .. "_go", grow = 1 },
        choice { "Back", id = screen .. ".back", grow = 1 },
      },
    },
  }
end

local cell = styled(words, { size = 11 })

return {
  launcher = panel {
    column { align = "center", gap = 10,
      image { "../sprites/ui/linefill.png", height = 52 },
      framed { width = 560, gap = 6,
        row { justify = "center", gap = 6, each(6, function(at)
          return choice { id = "game" .. at, visible = false, grow = 1, padding = { 4, 12 }, logo("logo" .. at, 20) }
        end) },
        words { "Demos", color = colors.gold },
        each(3, function(line)
          return row { id = "demos" .. line, visible = false, gap = 6, each(4, function(at)
            return choice { "", id = "demo" .. (line * 4 + at), visible = false, width = 128, padding = 4 }
          end) }
        end),
        words { " ", id = "summary", align = "center", height = 30, color = colors.cyan },
        row { gap = 6,
          choice { "Settings", id = "launcher.settings", grow = 1 },
          choice { "Quit", id = "launcher.quit", grow = 1 },
        },
      },
    },
    notice("launcher"),
  },

  title = panel { color = colors.ink .. "a0",
    column { align = "center", gap = 6,
      logo("logo", 78),
      row { gap = 10,
        framed { width = 160, justify = "center",
          choice { "Continue", id = "title.continue", visible = false },
          choice { "Play", id = "title.play" },
          choice { "Host a match", id = "title.host", visible = false },
          choice { "Join a match", id = "title.join", visible = false },
          choice { "Controls", id = "title.controls" },
          choice { "Settings", id = "title.settings" },
          choice { "All games", id = "title.menu" },
          choice { "Quit", id = "title.quit" },
        },
        framed { width = 210, justify = "center", align = "center", best("title") },
      },
      plate { id = "advice", padding = { 7, 2 },
        words { "", id = "how_to_play", width = 600, size = 11, align = "center" },
      },
    },
    notice("title"),
  },

  host = meeting("host", "Host a match", switch("Open to", "host_reach")),

  join = meeting("join", "Join a match", entry("Address", { id = "join_address", hint = "127.0.0.1", most = 80 })),

  pause = dimmed {
    framed { width = 200,
      heading { "Paused", id = "pause_heading" },
      choice { "Resume", id = "pause.resume" },
      choice { "Start again", id = "pause.play" },
      choice { "Controls", id = "pause.controls" },
      choice { "Settings", id = "pause.settings" },
      choice { "Back to the title", id = "pause.title" },
      choice { "All games", id = "pause.menu" },
      choice { "Quit", id = "pause.quit" },
    },
    notice("pause"),
  },

  settings = dimmed {
    framed { width = 340, gap = 3,
      heading { "Settings" },
      slide("Volume", { id = "volume" }),
      slide("Music", { id = "music" }),
      slide("Screen shake", { id = "shake", step = 0.25 }),
      switch("Full screen", "fullscreen"),
      switch("Quality", "quality"),
      switch("Frame cap", "frame_cap"),
      column { id = "settings_3d", gap = 3,
        slide("Sensitivity", { id = "sensitivity", min = 0.2, max = 3, step = 0.1 }),
        slide("Field of view", { id = "field_of_view", min = 40, max = 100, step = 5 }),
        switch("Invert look", "invert"),
      },
      choice { "Back", id = "settings.back" },
    },
    notice("settings"),
  },

  controls = dimmed {
    framed { width = 530, gap = 2,
      heading { "Controls" },
      row { padding = { 10, 0 },
        cell { "Pick to change", width = 130, color = colors.gold },
        cell { "Keys and mouse", width = 150, color = colors.gold },
        cell { "Gamepad", color = colors.gold },
      },
      each(12, function(at)
        return choice { id = "action" .. at, visible = false, padding = { 10, 2 }, align = "stretch",
          row {
            cell { "", id = "label" .. at, width = 130 },
            cell { "", id = "keys" .. at, width = 150, color = colors.cyan },
            cell { "", id = "pad" .. at, color = colors.mist },
          },
        }
      end),
      row { gap = 6, padding = { 0, 2 },
        choice { "Back", id = "controls.back", grow = 1 },
        choice { "Reset all", id = "reset", grow = 1 },
      },
    },
  },

  results = dimmed {
    framed { width = 420, gap = 6,
      heading { "You won!", id = "won", color = colors.lime },
      heading { "Game over", id = "lost", color = colors.red },
      row { gap = 12, align = "center",
        column { width = 190, gap = 2,
          heading { "", id = "score", size = 30 },
          words { "A new best!", id = "record", align = "center", color = colors.cyan },
          words { "", id = "recap", align = "center" },
        },
        best("results"),
      },
      row { id = "signing", align = "center",
        words { "Your name" },
        typed { id = "name", hint = "Player", most = 10 },
      },
      choice { "Retry from the checkpoint", id = "results.continue", visible = false },
      row { gap = 6,
        choice { "Retry", id = "results.play", grow = 1 },
        choice { "Title", id = "results.title", grow = 1 },
        choice { "All games", id = "results.menu", grow = 1 },
        choice { "Quit", id = "results.quit", grow = 1 },
      },
    },
    notice("results"),
  },
}
