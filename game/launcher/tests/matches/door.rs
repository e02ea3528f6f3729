//! Who gets in, and what can be overheard.

use std::net::UdpSocket;
use std::path::PathBuf;

use linefill::client::Session;
use linefill::net::Hosting;

use super::*;

fn locked(password: &str, players: usize) -> Table {
    let mut hosting = Hosting::default();
    (hosting.password, hosting.players) = (password.into(), Some(players));
    Table::with(&RACE, &Setup::default(), hosting, options())
}

fn knock(table: &mut Table, game: &dyn Game, password: &str) -> String {
    let mut joining = table.joining();
    joining.password = password.into();
    let guest = table.join(game, joining);
    table.guests[guest].ended.clone().unwrap_or_else(|| "seated".into())
}

/// Race, as a build with one course fewer would have it.
struct OtherRace;

impl Game for OtherRace {
    fn name(&self) -> &'static str {
        RACE.name()
    }

    fn register_types(&self, app: &mut App) {
        RACE.register_types(app);
    }

    fn match_levels(&self) -> Vec<PathBuf> {
        RACE.match_levels().split_off(1)
    }

    fn set_up_rules(&self, app: &mut App) -> Result<(), linefill::Error> {
        RACE.set_up_rules(app)
    }

    fn add_bot(&self, _: &mut App) {}
}

#[test]
fn a_wrong_password_another_version_or_game_and_a_full_server_each_get_their_refusal() {
    let mut table = locked("sésame", 1);
    for (game, password, answer) in [
        (&RACE as &dyn Game, "sesame", "the password is wrong"),
        (&RACE, "", "needs a password"),
        (&OtherRace, "sésame", "another version"),
        (&CRYSTALS, "sésame", "plays \"race\""),
        (&RACE, "sésame", "seated"),
        (&RACE, "sésame", "the server is full"),
    ] {
        let said = knock(&mut table, game, password);
        assert!(said.contains(answer), "{password}: {said}");
    }
    assert_eq!(table.it().seats().count(), 1);
    assert!(knock(&mut locked("", 1), &RACE, "sésame").contains("no password"));
}

#[test]
fn people_take_the_seats_of_bots_and_the_ninth_is_refused() {
    let (mut setup, mut hosting) = (Setup::default(), Hosting::default());
    (setup.bots, hosting.players) = (Some(7), Some(8));
    let mut table = Table::with(&RACE, &setup, hosting, options());
    let answers = Vec::from_iter((0..9).map(|_| knock(&mut table, &RACE, "")));
    assert_eq!(answers, [vec!["seated"; 8], vec!["the server is full"]].concat());
    assert_eq!(table.it().seats().filter(|(_, seat)| !seat.is_bot).count(), 8);
}

#[test]
fn no_name_or_chat_can_be_read_by_a_relay_which_answers_from_another_address_than_was_dialled() {
    let mut table = locked("sesame", 2);
    let [dialled, relay] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    [&dialled, &relay].iter().for_each(|socket| socket.set_nonblocking(true).unwrap());
    let (mut setup, mut joining) = (Setup::default(), table.joining());
    (joining.address, joining.password) = (dialled.local_addr().unwrap(), "sesame".into());
    joining.name = "Swordfish".into();
    setup.joining = Some(joining);
    let mut app = linefill_shell::build_in(&RACE, &setup, options()).unwrap();
    let (mut overheard, mut client, mut buffer) = (Vec::new(), None, [0; 2000]);
    for tick in 0..90 {
        if tick == 60 {
            app.view_world().resource_mut::<Session>().say("meet at dawn");
        }
        table.run(1);
        app.advance(1).unwrap();
        while let Ok((length, from)) =
            relay.recv_from(&mut buffer).or_else(|_| dialled.recv_from(&mut buffer))
        {
            client = client.or(Some(from));
            let to = if from == table.address { client.unwrap() } else { table.address };
            relay.send_to(&buffer[..length], to).unwrap();
            overheard.extend(&buffer[..length]);
        }
    }
    let line = app.view_world().resource::<Session>().chat().next_back().unwrap().clone();
    assert_eq!((line.name.as_deref(), &*line.text), (Some("Swordfish"), "meet at dawn"));
    let overheard = String::from_utf8_lossy(&overheard);
    assert!(overheard.contains("race"), "the greeting is not secret");
    assert!(["sesame", "Swordfish", "at dawn", "Harbour"].iter().all(|it| !overheard.contains(it)));
}

#[test]
fn a_round_trip_of_two_seconds_still_connects() {
    let mut table = locked("", 2);
    let (mut setup, mut joining) = (Setup::default(), table.joining());
    joining.link.delay = Duration::from_secs(2);
    setup.joining = Some(joining);
    let mut app = linefill_shell::build_in(&RACE, &setup, options()).unwrap();
    for _ in 0..600 {
        table.run(1);
        app.advance(1).unwrap();
    }
    assert_eq!(app.world().resource::<Match>().seats().count(), 1);
}

#[test]
fn one_who_joins_during_play_watches_and_plays_the_next_round() {
    let mut table = Table::with(&CRYSTALS, &Setup::default(), Hosting::default(), options());
    table.seat(Link::default());
    table.let_bots_play();
    table.reach(Stage::Play, 400);
    table.run(600);
    table.seat(bad_link());
    table.run(120);
    let seen = place(&mut table.guests[1].app, 0);
    assert!(seen.distance(place(&mut table.server, 0)) < 4.0);
    assert_eq!(player(&mut table.server, 1), None);
    table.order(0, linefill::net::Order::Lobby);
    table.reach(Stage::Countdown, 120);
    table.run(60);
    assert!(player(&mut table.guests[1].app, 1).is_some());
}
