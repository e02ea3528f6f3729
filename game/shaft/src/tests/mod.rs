//! Shaft's rules, played through an app with a player's actions.

mod button;
mod descent;
mod fights;
mod layouts;
#[cfg(feature = "client")]
mod view;

use std::sync::{Arc, Mutex};

use crate::rules::{self, *};
use linefill::glam::IVec2;
use linefill::prelude::*;

fn app_with(choose: impl FnOnce(&mut Options)) -> App {
    let mut options = Options::default();
    (options.no_render, options.threads) = (true, Some(1));
    choose(&mut options);
    let mut app = App::new("shaft", options).unwrap();
    rules::set_up(&mut app);
    app
}

fn with_bot(mut app: App) -> App {
    let mut bot = Bot::default();
    app.add_bot(0, move |world, actions| bot.play(world, actions));
    app
}

/// Takes every tile, foe and gem out of the shaft.
fn clear(world: &mut World) {
    world.resource_mut::<Shaft>().rows.fill([Tile::Air; COLUMNS]);
    world.query::<&mut Body>().for_each(|body| body.is_live = false);
}

/// A hero in mid-air.
fn falling_at(cell: IVec2) -> Hero {
    let body = Body::at(Shaft::center_of(cell));
    Hero { body, is_grounded: false, coyote: 0, ..Hero::default() }
}

#[derive(Resource, Default)]
struct Heard(Vec<What>);

fn listen(mut events: EventReader<Event>, mut heard: ResMut<Heard>) {
    heard.0.extend(events.read().map(|event| event.0));
}

/// A game whose keys the test holds.
struct Scene {
    app: App,
    held: Arc<Mutex<Vec<&'static str>>>,
}

impl Scene {
    /// The row of the floor, under the middle of the shaft.
    const FLOOR: i32 = 32;

    /// An empty shaft with a floor, and the hero in the air some rows above it.
    fn above_floor(rows: i32) -> Self {
        let (mut app, held) = (app_with(|_| {}), Arc::<Mutex<Vec<&str>>>::default());
        let keys = Arc::clone(&held);
        app.add_bot(0, move |_, actions| {
            keys.lock().unwrap().iter().for_each(|&action| _ = actions.set(action, true));
        });
        let world = app.world();
        clear(world);
        world.resource_mut::<Shaft>().rows[Self::FLOOR as usize].fill(Tile::Rock);
        *world.resource_mut() = falling_at(IVec2::new(5, Self::FLOOR - rows));
        world.insert_resource(Heard::default());
        app.add_system(listen);
        Self { app, held }
    }

    fn on_floor() -> Self {
        let mut scene = Self::above_floor(1);
        scene.hold(&[], 10);
        assert!(scene.hero().is_grounded);
        scene
    }

    fn hero(&mut self) -> &mut Hero {
        self.app.world().resource_mut()
    }

    fn shaft(&mut self) -> &mut Shaft {
        self.app.world().resource_mut()
    }

    /// Puts a foe in the hero's column, some rows above the floor.
    fn add(&mut self, species: Species, rows: i32) {
        let mut foes = self.app.world().query::<(&mut Body, &mut Foe)>();
        let (body, foe) = foes.iter_mut().find(|(body, _)| !body.is_live).unwrap();
        *body = Body::at(Shaft::center_of(IVec2::new(5, Self::FLOOR - rows)));
        // Stunned, it stays where it is put.
        *foe = Foe { stun: 1000, ..Foe::new(species, false) };
    }

    fn live<T: Component>(&mut self) -> usize {
        let bodies = self.app.world().query_filtered::<&Body, With<T>>();
        bodies.iter().filter(|body| body.is_live).count()
    }

    /// Holds only these actions for some ticks, and gives what happened.
    fn hold(&mut self, actions: &[&'static str], ticks: u32) -> Vec<What> {
        *self.held.lock().unwrap() = actions.to_vec();
        self.app.advance(ticks.into()).unwrap();
        std::mem::take(&mut self.app.world().resource_mut::<Heard>().0)
    }

    /// Presses the button for a tick, and lets it go for some more.
    fn tap(&mut self, wait: u32) -> Vec<What> {
        [self.hold(&[BUTTON], 1), self.hold(&[], wait)].concat()
    }
}

fn count(happened: &[What], what: What) -> usize {
    happened.iter().filter(|&&other| other == what).count()
}
