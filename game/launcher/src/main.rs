//! The `linefill` program.
#![forbid(unsafe_code)]

mod animations;
mod arguments;
#[cfg(feature = "client")]
mod editor;
mod games;
mod help;
mod maps;
mod matches;
#[cfg(feature = "client")]
mod menus;
mod minds;
mod own_files;
mod paths;
mod sheets;
#[cfg(feature = "client")]
mod sounds;
#[cfg(feature = "client")]
mod viewer;
#[cfg(feature = "client")]
mod welcome;

use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command, Subject};
use linefill::{Assets, FileKind};
use linefill_import::{Cache, has_extension};

type Outcome<T = String> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let printed = |text: String| match io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    };
    match run(Arguments::read().command).and_then(printed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            linefill::say!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Does what was asked, and returns what to print.
fn run(command: Option<Command>) -> Outcome {
    match command {
        #[cfg(feature = "client")]
        None => welcome::run(),
        #[cfg(not(feature = "client"))]
        None => Err("this build cannot draw; try: linefill run swarm --no-render".into()),
        Some(Command::Run(run)) => match &run.subject {
            Subject::Demo(demo) => Ok(demo.build(&run.settings(), run.options)?.run()?.to_string()),
            Subject::File(file) => own_files::run(file, run.options),
        },
        Some(Command::Play(play)) => play.run(),
        Some(Command::Serve(serve)) => serve.run(),
        #[cfg(feature = "client")]
        Some(Command::Edit(edit)) => edit.run(),
        Some(Command::Replay(replaying)) => own_files::replay(replaying.options),
        Some(Command::Path(paths)) => paths.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::program(), "linefill", &mut script);
            Ok(String::from_utf8(script)?)
        }
        Some(Command::Lab(options)) => Ok(linefill_lab::run(&options)?),
        #[cfg(feature = "client")]
        Some(Command::View { file, viewing, options }) => viewer::run(&file, &viewing, options),
        #[cfg(feature = "client")]
        Some(Command::Inspect { file, json }) if sounds::is_sound(&file) => {
            sounds::inspect(&file, json)
        }
        #[cfg(feature = "client")]
        Some(Command::Inspect { file, json }) if menus::is_script(&file) => {
            menus::inspect(&file, json)
        }
        Some(Command::Inspect { file, json }) if let Some(kind) = built_in().kind_of(&file) => {
            own_files::inspect(&file, kind, json)
        }
        Some(Command::Inspect { file, json }) => with_warnings(|cache| {
            let description = cache.describe(file)?;
            Ok(if json {
                serde_json::to_string_pretty(&description)? + "\n"
            } else {
                format!("{description}\n")
            })
        }),
        Some(Command::Export { file, out, clip, tiles_only, .. })
            if FileKind::of(&file).is_some() =>
        {
            own_files::export(&file, &out, clip.as_deref(), tiles_only)
        }
        Some(Command::Export { file, out, clip, time, simd, .. }) => with_warnings(|cache| {
            let model = cache.model(file)?;
            let clip = clip.map(|clip| model.find_clip(&clip)).transpose()?;
            model.write_obj(out, simd, clip.map(|clip| (clip, time)))?;
            Ok(String::new())
        }),
    }
}

/// Assets that hold only the built-in files.
fn built_in() -> Assets {
    let mut assets = Assets::default();
    linefill_demos::embed(&mut assets);
    assets
}

fn with_warnings(work: impl FnOnce(&mut Cache) -> Outcome) -> Outcome {
    let mut cache = Cache::default();
    let outcome = work(&mut cache);
    cache.take_warnings().iter().for_each(|warning| linefill::say!("warning: {warning}"));
    outcome
}
