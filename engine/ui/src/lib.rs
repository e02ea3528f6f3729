//! Menus and HUDs declared in sandboxed Lua.
#![forbid(unsafe_code)]
