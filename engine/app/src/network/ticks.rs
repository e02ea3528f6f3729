//! What a match adds to each tick, and the loop of a server.

use std::sync::atomic::Ordering;
use std::time::Duration;

use linefill_base::Random;
use linefill_base::probe::tracy;
use linefill_ecs::World;
use linefill_net::{Here, Match, Order, Pace, Playlist, Stage, Traffic};
use linefill_sim::Actions;

use super::{Beat, Network, Role};
use crate::Error;
use crate::core::Core;
use crate::players::seat;

impl Core {
    pub fn is_server(&self) -> bool {
        matches!(self.role(), Some(Role::Server(..)))
    }

    pub fn is_client(&self) -> bool {
        matches!(self.role(), Some(Role::Client(_)))
    }

    /// Whether it is a server that has no more to do.
    pub fn has_served(&self) -> bool {
        let Some(Role::Server(server, stop)) = self.role() else { return false };
        stop.load(Ordering::Relaxed) || server.is_done(&self.simulation.world)
    }

    pub fn traffic(&self) -> Option<Traffic> {
        let Some(Role::Client(client)) = self.role() else { return None };
        Some(client.traffic())
    }

    pub fn serve(&mut self) -> Result<(), Error> {
        let mut beat = Beat::new();
        while self.ticks_left() > 0 {
            self.beat(beat.wait())?;
        }
        Ok(())
    }

    /// One turn of a loop that has no frames. A client is told how long it is since the last.
    pub fn beat(&mut self, elapsed: Duration) -> Result<(), Error> {
        let ticks = self.listen(elapsed)?.map_or(1, |pace| pace.ticks);
        let turn = |core: &mut Core, (): &mut ()| (0..ticks).try_for_each(|_| core.tick());
        self.studied(&mut (), turn, |()| None).map(|()| tracy::end_frame())
    }

    /// For a client, takes in what has come from the server, and says how many ticks are due.
    pub fn listen(&mut self, elapsed: Duration) -> Result<Option<Pace>, Error> {
        let Some(Network { role: Role::Client(client), .. }) = &mut self.network else {
            return Ok(None);
        };
        let pace = client.update(elapsed, &mut self.simulation.world).map_err(Error::Network)?;
        // Only a view reads the chat.
        #[cfg(not(feature = "client"))]
        client.take_chat();
        if let Some((place, parcel)) = client.take_parcel() {
            let (registry, world) = (self.registry(), &mut self.simulation.world);
            let level = self.assets.read_parcel(&parcel, (&registry, world)).map_err(|error| {
                Error::Network(format!(
                    "the server's level cannot be read: {}",
                    error.to_string().escape_debug()
                ))
            })?;
            world.resource_mut::<Playlist>().0[place].level = Some(level);
        }
        Ok(Some(pace))
    }

    /// Finds the next tick's actions and notices.
    pub fn gather_for_match(&mut self) {
        let Self { network: Some(network), players, simulation, profiler, options, .. } = self
        else {
            return;
        };
        let world = &mut simulation.world;
        if let Role::Client(client) = &mut network.role {
            profiler.time(linefill_profile::Stage::Tick, "correct_prediction", || {
                client.begin_tick(world)
            });
        }
        players.gather(world);
        seat(&mut players.actions, Match::SEATS - 1);
        network.mark_ready(world);
        players.notices.splice(.., network.notices.drain(..));
        if let Role::Server(server, _) = &mut network.role {
            let receive = || server.receive(world, &mut players.notices, &mut players.actions);
            profiler.time(linefill_profile::Stage::Tick, "receive_inputs", receive);
        }
        let play = || network.play_bots(world, options.seed, &mut players.actions);
        profiler.time(linefill_profile::Stage::Tick, "play_bots", play);
        if let Role::Client(client) = &mut network.role {
            client.act(&mut players.actions, world);
        }
    }

    /// Sends what has come of a tick.
    pub fn send_tick(&mut self) {
        let Self { network: Some(network), simulation, profiler, .. } = self else { return };
        let (world, stage) = (&mut simulation.world, linefill_profile::Stage::Tick);
        match &mut network.role {
            Role::Server(server, _) => {
                profiler.time(stage, "send_snapshots", || server.send(world));
                // The match goes on if whatever reads its log has gone.
                server.take_log().iter().for_each(|line| crate::say!("{line}"));
            }
            Role::Client(client) => {
                profiler.time(stage, "copy_the_server", || client.end_tick(world))
            }
            Role::Alone => {}
        }
    }

    fn role(&self) -> Option<&Role> {
        self.network.as_ref().map(|network| &network.role)
    }
}

impl Network {
    fn mark_ready(&mut self, world: &World) {
        let (it, own) = (world.resource::<Match>(), world.resource::<Here>().seat);
        let is_waiting = own.and_then(|own| it.seat(own)).is_some() && it.stage() == Stage::Lobby;
        if self.is_always_ready
            && is_waiting
            && self.readied.replace(it.round()) != Some(it.round())
        {
            self.order(own, Order::Ready(true));
        }
    }

    /// A client's own actions are the first, whatever its seat.
    fn play_bots(&mut self, world: &World, seed: u64, actions: &mut [Actions]) {
        let (it, here) = (world.resource::<Match>(), world.resource::<Here>());
        let Some(make) = &self.make_bot else { return };
        for (seat, taken) in it.seats().filter(|(_, seat)| seat.is_playing) {
            let stands_in = self.has_stand_in && here.seat == Some(seat);
            if stands_in || taken.is_bot && here.is_authority {
                self.bots[seat].take_if(|(round, _)| *round != it.round());
                let seed =
                    Random::new(seed ^ u64::from(it.round()) << 32 ^ (seat as u64) << 16).bits();
                let (_, bot) =
                    self.bots[seat].get_or_insert_with(|| (it.round(), make(seat, seed)));
                let actions = &mut actions[if here.is_authority { seat } else { 0 }];
                actions.clear();
                bot(world, actions);
            }
        }
    }
}
