std = "lua51"
exclude_files = { "*.d.lua" }
read_globals = {
  "column", "row", "panel", "text", "image", "button", "slider", "bar", "field",
  "colors", "styled", "words", "heading", "framed", "choice", "meter", "dimmed",
  "each", "typed", "plate",
}
