-- The controls, beside the first seconds of a round.

return {
  keys = panel { padding = 6,
    -- It is faint, because a mark that points to the left may be under it.
    plate { anchor = "left", color = colors.ink .. "a0", each(12, function(at)
      return row { id = "row" .. at, visible = false, gap = 8, justify = "between",
        words { "", id = "label" .. at, size = 10 },
        words { "", id = "key" .. at, size = 10, color = colors.gold },
      }
    end) },
  },
}
