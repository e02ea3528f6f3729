//! Runs scripts with only the names that are listed here, and within limits of work and memory.
//!
//! Once the work is spent, every later interrupt fails too, so `pcall` cannot carry on. Luau also
//! interrupts inside string patterns.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Error, Lua, LuaOptions, StdLib, Table, Value, VmState};

use crate::UiError;
use crate::node::KINDS;

/// Calls, returns, turns of a loop and steps of a pattern. A real menu takes a few thousand.
const MOST_STEPS: u32 = 1_000_000;
pub(super) const MOST_TIME: Duration = Duration::from_secs(2);
const MOST_MEMORY: usize = 16 << 20;

const ALLOWED: [&str; 17] = [
    "assert", "error", "ipairs", "math", "next", "pairs", "pcall", "rawequal", "rawget", "select",
    "string", "table", "tonumber", "tostring", "type", "unpack", "utf8",
];

pub(super) fn too_long() -> String {
    let seconds = MOST_TIME.as_secs();
    format!("ran too long (over {MOST_STEPS} steps or {seconds} s); look for an endless loop")
}

pub(super) struct Sandbox {
    lua: Lua,
    globals: Table,
}

impl Sandbox {
    pub fn new() -> mlua::Result<Self> {
        let libraries = StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        // Folding constants would build strings outside the limit on memory.
        lua.set_compiler(Compiler::new().set_optimization_level(0));
        lua.load(include_str!("guards.lua")).set_name("=(built in)").exec()?;
        lua.sandbox(true)?;

        let globals = lua.create_table()?;
        for name in ALLOWED {
            globals.raw_set(name, lua.globals().get::<Value>(name)?)?;
        }
        for (kind, _) in KINDS {
            let constructor = move |lua: &Lua, given| construct(lua, kind, given);
            globals.raw_set(kind, lua.create_function(constructor)?)?;
        }
        let unknown =
            lua.create_function(|lua, (_, name): (Value, String)| -> mlua::Result<()> {
                let (place, kinds) = (place(lua), KINDS.map(|(name, _)| name).join(", "));
                Err(Error::runtime(format!(
                    "{place}: unknown name `{name}`; a script has {kinds}, {}, and what it defines",
                    ALLOWED.join(", ")
                )))
            })?;
        globals.set_metatable(Some(lua.create_table_from([("__index", unknown)])?))?;

        lua.set_memory_limit(MOST_MEMORY)?;
        let (steps, start) = (AtomicU32::new(0), Instant::now());
        lua.set_interrupt(move |lua| {
            if steps.fetch_add(1, Ordering::Relaxed) > MOST_STEPS || start.elapsed() > MOST_TIME {
                return Err(Error::runtime(format!("{}: {}", place(lua), too_long())));
            }
            Ok(VmState::Continue)
        });
        Ok(Self { lua, globals })
    }

    pub fn run(&self, name: &str, text: &str) -> Result<Value, UiError> {
        let chunk = self.lua.load(text).set_name(format!("={name}")).set_mode(ChunkMode::Text);
        chunk.set_environment(self.globals.clone()).call(()).map_err(|error| explain(name, &error))
    }

    /// Runs a chunk, and makes globals of the entries of the table that it returns.
    pub fn share(&self, name: &str, text: &str) -> Result<(), UiError> {
        match self.run(name, text)? {
            Value::Nil => Ok(()),
            Value::Table(table) => table
                .for_each(|key: Value, value: Value| self.globals.raw_set(key, value))
                .map_err(|error| explain(name, &error)),
            _ => Err(UiError::new(name, "expected it to return a table of names to share")),
        }
    }
}

/// Copies the table, and notes its kind and line in a metatable, which scripts cannot reach.
fn construct(lua: &Lua, kind: &str, given: Value) -> mlua::Result<Table> {
    let node = lua.create_table()?;
    match given {
        Value::Table(table) if !table.has_metatable() => {
            table.for_each(|key: Value, value: Value| node.raw_set(key, value))?;
        }
        other => node.raw_set(1, other)?,
    }
    node.set_metatable(Some(lua.create_table_from([("kind", kind), ("place", &place(lua))])?))?;
    Ok(node)
}

/// The file and line of the innermost script that is running.
fn place(lua: &Lua) -> String {
    let at_level = |level| {
        lua.inspect_stack(level, |frame| {
            let source = frame.source().source?;
            let name = source.strip_prefix('=').filter(|&name| name != "(built in)")?;
            Some(format!("{name}:{}", frame.current_line()?))
        })
    };
    (0..).map_while(at_level).flatten().next().unwrap_or_default()
}

fn explain(name: &str, error: &Error) -> UiError {
    let message = match error {
        Error::CallbackError { cause, .. } => return explain(name, cause),
        Error::MemoryError(_) => format!("needs over {} MiB of memory", MOST_MEMORY >> 20),
        Error::SyntaxError { message, .. } | Error::RuntimeError(message) => message.clone(),
        other => other.to_string(),
    };
    let message = message.split("\nstack traceback:").next().unwrap_or_default();
    let message: String = message.chars().take(1000).collect();
    if message.starts_with(name) { UiError(message) } else { UiError::new(name, message) }
}
