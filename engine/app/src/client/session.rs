//! What the view of a match asks of it and hears from it, beside its world.

use std::collections::VecDeque;

use glam::Vec2;
use linefill_ecs::{Resource, World};
use linefill_net::{ChatLine, Here, Match, Order, Traffic};

use super::overlay::{BRIGHT, MARGIN, SHADE, TEXT_SIZE};
use super::{AppControls, Canvas};
use crate::core::Core;
use crate::network::Role;

const LINES_KEPT: usize = 64;

/// A view resource of an app that is a match, from its first frame: orders, chat and the connection.
#[derive(Resource, Debug, Default)]
#[reflect(opaque)]
pub struct Session {
    orders: Vec<Order>,
    unsaid: Vec<String>,
    chat: VecDeque<ChatLine>,
    lines_heard: u64,
    traffic: Option<Traffic>,
    download: Option<f32>,
    is_in_control: bool,
}

impl Session {
    /// Asks something of the match, for the player at this machine.
    pub fn order(&mut self, order: Order) {
        self.orders.push(order);
    }

    /// Says a line, which is cut to [`LONGEST_CHAT`](crate::net::LONGEST_CHAT) characters.
    pub fn say(&mut self, text: &str) {
        self.unsaid.push(text.into());
    }

    /// The last 64 lines, oldest first.
    pub fn chat(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        self.chat.iter()
    }

    /// How many lines there have ever been.
    pub fn lines_heard(&self) -> u64 {
        self.lines_heard
    }

    /// How the connection is doing, if this is a client. The overlay shows it.
    pub fn traffic(&self) -> Option<Traffic> {
        self.traffic
    }

    /// The share that has come of a level which is on its way.
    pub fn download(&self) -> Option<f32> {
        self.download
    }

    /// Whether the person at this machine steers their seat, rather than a bot or a recording.
    pub fn is_in_control(&self) -> bool {
        self.is_in_control
    }

    /// Hands on what the last frame asked, and takes in what has come since.
    pub(super) fn exchange(view: &mut World, core: &mut Core) {
        let Some(network) = &mut core.network else { return };
        let mut session = view.remove_resource::<Self>().unwrap_or_default();
        let (world, is_live) = (&core.simulation.world, core.replay.is_none());
        let seat = world.resource::<Here>().seat;
        session.is_in_control = is_live && !network.has_stand_in;
        session.orders.drain(..).filter(|_| is_live).for_each(|order| network.order(seat, order));
        let lines: Vec<_> = match &mut network.role {
            Role::Client(client) => {
                session.unsaid.drain(..).for_each(|text| client.say(&text));
                (session.traffic, session.download) = (Some(client.traffic()), client.download());
                client.take_chat()
            }
            _ => {
                let name =
                    seat.and_then(|seat| world.resource::<Match>().seat(seat)).map(|it| &*it.name);
                session.unsaid.drain(..).map(|text| ChatLine::new(name, &text)).collect()
            }
        };
        session.lines_heard += lines.len() as u64;
        session.chat.extend(lines);
        session.chat.drain(..session.chat.len().saturating_sub(LINES_KEPT));
        view.insert_resource(session);
    }

    pub(super) fn draw_traffic(view: &mut World) {
        let traffic = view.get_resource::<Self>().and_then(Self::traffic);
        let Some(traffic) = traffic.filter(|_| view.resource::<AppControls>().overlay) else {
            return;
        };
        let (text, canvas) =
            (traffic.to_string().replace(", ", "\n"), view.resource_mut::<Canvas>());
        let size = Canvas::measure(TEXT_SIZE, &text) + 2.0 * MARGIN;
        let corner = Vec2::new(canvas.size().x - MARGIN - size.x, (canvas.size().y - size.y) / 2.0);
        canvas.rect(corner, size, SHADE);
        canvas.text(corner + MARGIN, TEXT_SIZE, BRIGHT, text);
    }
}
