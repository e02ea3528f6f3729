//! Plays a match on a server: another machine's, or one that runs on a thread for as long as its host stays.

use std::net::{Ipv4Addr, UdpSocket};
use std::sync::mpsc;

use linefill::net::{DEFAULT_PORT, Hosting, Joining, Serving, resolve};
use linefill::{Error, Options, Report};

use super::{Choice, Forefront, Shell};
use crate::{Game, Setup};

/// What the screens for hosting and joining hold.
#[derive(Clone, Default)]
pub(super) struct Form {
    pub name: String,
    pub address: String,
    pub password: String,
    /// Whether a hosted match takes players from other machines.
    pub is_open: bool,
    /// What was last tried, and why it failed or ended, until that has been shown.
    pub failure: Option<(Choice, String)>,
}

impl Form {
    pub fn fill(&mut self, Joining { address, password, name, .. }: &Joining) {
        (self.name, self.address, self.password) =
            (name.clone(), address.to_string(), password.clone());
    }
}

/// Stops a server however its host's round ends.
struct Stopping(Serving);

impl Drop for Stopping {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Shell {
    /// Hosts or joins a match, as the form says.
    pub(super) fn meet(
        &mut self,
        game: &dyn Game,
        choice: Choice,
        mut options: Options,
    ) -> Result<Report, Error> {
        let form = self.lasting.lock().0.form.clone();
        let setup = self.setup_for(game);
        if choice == Choice::Join {
            let address = if form.address.trim().is_empty() { "127.0.0.1" } else { &form.address };
            let joining = Joining::new(resolve(address)?);
            return self.join(game, joining, &form, None, options);
        }
        let (mut hosting, mut served) = (Hosting::default(), options.for_another_app());
        (served.seed, served.threads, served.record) =
            (options.seed, Some(1), options.record.take());
        let ip = if form.is_open { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        // A second match on one machine gets another port, which its lobby shows.
        let port = UdpSocket::bind((ip, DEFAULT_PORT)).map_or(0, |_| DEFAULT_PORT);
        (hosting.address, hosting.password) = ((ip, port).into(), form.password.clone());
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            let server = scope.spawn(move || {
                let (app, serving) = crate::serve(game, &setup, &hosting, served)?;
                _ = sender.send(serving);
                app.run().map(drop)
            });
            let played = receiver.recv().ok().map(Stopping).map(|serving| {
                let addresses = &serving.0.addresses;
                let own = Joining::new((Ipv4Addr::LOCALHOST, addresses[0].port()).into());
                let shown = Vec::from_iter(addresses.iter().take(2).map(ToString::to_string));
                self.join(game, own, &form, Some(shown.join(" or ")), options)
            });
            server.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            played.expect("a server that did not fail has said where it is")
        })
    }

    fn join(
        &mut self,
        game: &dyn Game,
        mut joining: Joining,
        form: &Form,
        hosted_at: Option<String>,
        options: Options,
    ) -> Result<Report, Error> {
        (joining.name, joining.password) = (form.name.clone(), form.password.clone());
        joining.link = self.setup.joining.as_ref().map(|typed| typed.link).unwrap_or_default();
        let whereabouts = match hosted_at {
            Some(addresses) => format!("Others join at {addresses}"),
            None => format!("On the server at {}", joining.address),
        };
        let mut app =
            self.round_in(game, &Setup { joining: Some(joining), ..Setup::default() }, options)?;
        app.view_world().resource_mut::<Forefront>().whereabouts = whereabouts;
        app.run_in(&mut self.window)
    }
}
