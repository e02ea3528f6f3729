return {
  main = column { width = 360, padding = {16, 8}, gap = 8, justify = "between", color = "#101820e0",
    text { "Zoë has words to wrap", size = 32, align = "center", shadow = "#000", width = "50%" },
    row { align = "center", text { "Volume", grow = 1 }, slider { id = "volume", min = 0, max = 1, step = 0.1, value = 1 } },
    field { id = "name", hint = "Your name", text = "abc", most = 12, size = 18 },
    button { "Resume", id = "resume", image = "../sprites/ui/panel.png", slice = 3, slice_scale = 2 },
    button { image { "../sprites/ui/focus.png", height = 20 }, enabled = false },
  },
  hud = panel { padding = 12,
    bar { id = "health", anchor = "top_left", offset = {4, 4}, min = 0, max = 9, value = 3, height = 8 },
    text { string.rep("0", 3), anchor = "fill", visible = true },
  },
}
