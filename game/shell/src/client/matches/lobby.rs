//! The lobby: who is here, who is ready, and the level that the host has picked.

use linefill::client::{Session, Ui};
use linefill::net::{Match, Order};
use linefill::{ImageId, LevelCard};

use super::{Bests, Facts, seat_color};

const FAINT: [u8; 4] = [0x4f, 0x4d, 0x6e, 255];

pub(super) fn update(
    ui: &mut Ui,
    facts: &Facts,
    session: &mut Session,
    bests: &Bests,
    whereabouts: &str,
) {
    let Facts { it, playlist, seat: own, .. } = *facts;
    ui.set_text(
        "whereabouts",
        if whereabouts.is_empty() { "Alone with bots" } else { whereabouts },
    );
    for at in 0..Match::SEATS {
        let (id, mark) = (format!("seat{at}"), if own == Some(at) { '>' } else { ' ' });
        ui.set_color(&id, it.seat(at).map_or(FAINT, |_| seat_color(at)));
        let Some(seat) = it.seat(at) else {
            ui.set_text(&id, format_args!(" {:28}", "-"));
            continue;
        };
        let role = if seat.is_bot {
            "bot"
        } else if it.host() == Some(at) {
            "host"
        } else {
            ""
        };
        let ready = if seat.is_ready { "READY" } else { "" };
        ui.set_text(&id, format_args!("{mark}{:16.16} {role:4} {ready:>6}", seat.name));
    }

    let level = playlist.levels().get(it.level()).and_then(|listing| listing.level.as_ref());
    let thumbnail = level.and_then(|level| level.resource::<LevelCard>()?.thumbnail());
    ui.set_image("thumbnail", thumbnail.unwrap_or(ImageId::WHITE));
    ui.set_color("thumbnail", thumbnail.map_or(FAINT, |_| [255; 4]));
    ui.set_text("level", facts.level_name());
    let people = it.seats().filter(|(_, seat)| !seat.is_bot).count();
    let note = match (session.download(), bests.get(facts.level_name())) {
        (Some(share), _) => format!("Receiving the level: {:.0} %", share * 100.0),
        _ if people < it.expected() => format!("{people} of {} players have come", it.expected()),
        (None, Some(best)) => format!("Your best: {best:.2} s"),
        (None, None) => {
            format!("Level {} of {}", it.level().saturating_add(1), playlist.levels().len())
        }
    };
    ui.set_text("level_note", note);

    let is_ready = own.and_then(|own| it.seat(own)).is_some_and(|seat| seat.is_ready);
    ui.set_text("ready", if is_ready { "Not ready" } else { "Ready" });
    let (count, picked) =
        (playlist.levels().len().max(1), it.level() % playlist.levels().len().max(1));
    let host_s = [
        ("previous", Order::Level((picked + count - 1) % count)),
        ("next", Order::Level((picked + 1) % count)),
        ("add_bot", Order::AddBot),
        ("remove_bot", Order::RemoveBot),
        ("start", Order::Start),
    ];
    host_s.iter().for_each(|(id, _)| ui.set_visible(id, facts.is_host()));
    let clicked = host_s
        .into_iter()
        .chain([("ready", Order::Ready(!is_ready))])
        .find(|(id, _)| ui.clicked(id));
    clicked.into_iter().for_each(|(_, order)| session.order(order));
}
