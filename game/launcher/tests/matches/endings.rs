//! A client or the server is killed, in each stage of a match.

use linefill::net::{Hosting, Order};

use super::*;

const STAGES: [Stage; 5] =
    [Stage::Lobby, Stage::Loading, Stage::Countdown, Stage::Play, Stage::Results];

/// Two guests, whose bots play.
fn table_in(stage: Stage) -> Table {
    let mut hosting = Hosting::default();
    hosting.players = Some(3);
    let mut table = Table::with(&RACE, &written(&sprint()).1, hosting, options());
    (0..2).for_each(|_| _ = table.seat(Link::default()));
    table.let_bots_play();
    table.run(20);
    if stage != Stage::Lobby {
        table.order(0, Order::Start);
    }
    table.reach(stage, 600);
    table
}

#[test]
fn a_killed_host_loses_its_seat_after_five_seconds_and_the_match_goes_on() {
    for stage in STAGES {
        let mut table = table_in(stage);
        table.guests[0].is_killed = true;
        let waited = table.until(310, |table| table.it().seat(0).is_none());
        assert!(waited >= 298, "{stage:?}: {waited}");
        assert_eq!((table.it().host(), player(&mut table.server, 0)), (Some(1), None));
        match stage {
            Stage::Lobby => table.order(1, Order::Start),
            Stage::Results => table.order(1, Order::Lobby),
            _ => {}
        }
        table.reach(if stage == Stage::Results { Stage::Lobby } else { Stage::Results }, 600);
        agree(&mut table);
        assert_eq!(player(&mut table.guests[1].app, 0), None, "{stage:?}");
    }
}

#[test]
fn a_killed_server_is_given_up_after_five_seconds_with_the_reason() {
    for stage in STAGES {
        let mut table = table_in(stage);
        table.server_is_killed = true;
        let waited = table.until(310, |table| table.guests.iter().all(|it| it.ended.is_some()));
        assert!(waited >= 295, "{stage:?}: {waited}");
        assert!(table.guests[0].ended.as_ref().unwrap().contains("server for 5 seconds"));
    }
}

#[test]
fn an_end_that_closes_in_good_order_is_missed_at_once() {
    for stage in STAGES {
        let mut table = table_in(stage);
        table.guests.pop();
        table.until(3, |table| table.it().seat(1).is_none());
        let Table { server, mut guests, .. } = table;
        drop(server);
        let reason = guests[0].app.advance(2).unwrap_err().to_string();
        assert!(reason.contains("the server has finished"), "{stage:?}: {reason}");
    }
}

#[test]
fn a_server_whose_players_have_all_gone_waits_in_its_lobby_for_more() {
    let mut table = table_in(Stage::Play);
    table.guests.clear();
    table.reach(Stage::Lobby, 5);
    table.seat(Link::default());
    table.order(0, Order::Start);
    table.reach(Stage::Play, 400);
}

#[test]
fn a_client_that_finds_no_server_says_so_after_five_seconds() {
    let mut table = table_in(Stage::Lobby);
    table.server_is_killed = true;
    let guest = table.join(&RACE, table.joining());
    let reason = table.guests[guest].ended.clone().unwrap();
    assert!(reason.contains(&format!("no server at {} has answered", table.address)), "{reason}");
}

#[test]
fn a_player_who_is_heard_but_never_loads_is_dropped_after_30_seconds() {
    // On a link this slow, a large level takes minutes.
    let (folder, setup) = written(&sprint());
    std::fs::write(folder.path().join("own.json"), sprint().to_string() + &" ".repeat(4_000_000))
        .unwrap();
    let mut hosting = Hosting::default();
    hosting.players = Some(2);
    let (mut table, mut slow) = (Table::with(&RACE, &setup, hosting, options()), Link::default());
    (slow.delay, slow.loss) = (Duration::from_millis(1200), 0.2);
    table.seat(Link::default());
    table.let_bots_play();
    let mut joining = table.joining();
    joining.link = slow;
    table.join(&RACE, joining);
    table.reach(Stage::Loading, 600);
    assert_eq!(table.reach(Stage::Countdown, 1900), 1800);
    table.until(200, |table| table.guests[1].ended.is_some());
    assert!(
        table.guests[1].ended.as_ref().unwrap().contains("did not load the level in 30 seconds")
    );
    table.guests.pop();
    table.reach(Stage::Results, 600);
    agree(&mut table);
}
