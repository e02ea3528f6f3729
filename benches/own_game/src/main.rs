//! `App::from_args` gives it the engine's commands and flags.

fn main() -> Result<(), linefill::Error> {
    let mut app = linefill::App::from_args("embers")?;
    embers::set_up(&mut app);
    print!("{}", app.run()?);
    Ok(())
}
