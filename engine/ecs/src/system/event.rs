//! Messages between systems.
//!
//! Each type has one queue, a resource, whose events are numbered from the world's start. A reader
//! is a local that holds the next number. Writers clash like any two writers of a resource, so the
//! queue's order is the schedule's.

use std::collections::VecDeque;

use super::local::Bookmark;
use super::{Access, Condition, Context, IntoCondition, Local, Owner, ReadOnlyParam, SystemParam};
use crate::resource::{Role, Slot};
use crate::{CommandQueue, Reflect, Resource, World};

/// A type that can be sent as an event: any that derives [`Reflect`](macro@crate::Reflect).
pub trait Event: Reflect + Send + Sync {}

impl<T: Reflect + Send + Sync> Event for T {}

/// The events of one type that have not been dropped yet.
#[derive(Reflect)]
pub struct Events<T> {
    kept: VecDeque<T>,
    /// The number of the oldest that is kept.
    first: u64,
    /// How many had been sent as each recent tick began, oldest first.
    marks: VecDeque<u64>,
    /// How many ticks an event outlives its own.
    lifetime: usize,
    /// The schedules that have run in this tick. One running again begins the next.
    schedules: Vec<u64>,
}

impl<T> Default for Events<T> {
    fn default() -> Self {
        let (kept, marks) = Default::default();
        Self { kept, first: 0, marks, lifetime: 1, schedules: Vec::new() }
    }
}

impl<T> Events<T> {
    fn sent(&self) -> u64 {
        self.first.saturating_add(self.kept.len() as u64)
    }

    #[inline]
    fn send(&mut self, event: T) {
        self.kept.push_back(event);
    }
}

impl<T: Event> Resource for Events<T> {
    fn role() -> Role {
        Role::Bookkeeping
    }

    fn begin_run(&mut self, schedule: u64) -> Option<fn(&mut World)> {
        if self.schedules.is_empty() || self.schedules.contains(&schedule) {
            self.schedules.clear();
            self.marks.push_back(self.sent());
            let expired = self.marks.len().saturating_sub(self.lifetime);
            let mark = self.marks.drain(..expired).next_back().unwrap_or(0);
            let first = mark.clamp(self.first, self.sent());
            self.kept.drain(..(first - self.first) as usize);
            self.first = first;
        }
        self.schedules.push(schedule);
        None
    }
}

impl World {
    /// Sends an event from outside a schedule, or from an exclusive system.
    pub fn send_event<T: Event>(&mut self, event: T) {
        Slot::<Events<T>>::default().or_default(self).send(event);
    }

    /// The events of one type that have not been dropped, oldest first, read or not.
    pub fn events<T: Event>(&self) -> impl Iterator<Item = &T> {
        self.get_resource::<Events<T>>().into_iter().flat_map(|events| &events.kept)
    }

    /// Keeps each `T` for `ticks` ticks after the one that it was sent in, rather than one, for
    /// readers that do not run in every tick. Panics if `ticks` is 0.
    #[track_caller]
    pub fn keep_events<T: Event>(&mut self, ticks: usize) {
        assert!(
            ticks > 0,
            "keep events for at least 1 tick, or readers ahead of a writer see none"
        );
        Slot::<Events<T>>::default().or_default(self).lifetime = ticks;
    }
}

impl CommandQueue {
    /// Records [`World::send_event`]. This is how the chunks of a parallel query send events.
    pub fn send_event(&mut self, event: impl Event) {
        self.push(move |world| world.send_event(event));
    }
}

/// A system parameter that sends events.
///
/// Readers later in the schedule see them in this tick, and earlier ones in the next.
pub struct EventWriter<'w, T>(&'w mut Events<T>);

impl<T> EventWriter<'_, T> {
    /// Sends one event.
    #[inline]
    pub fn send(&mut self, event: T) {
        self.0.send(event);
    }
}

impl<T> Extend<T> for EventWriter<'_, T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, events: I) {
        events.into_iter().for_each(|event| self.send(event));
    }
}

// SAFETY: it declares that it writes the queue.
unsafe impl<T: Event> SystemParam for EventWriter<'_, T> {
    type State = Slot<Events<T>>;
    type Item<'w> = EventWriter<'w, T>;

    fn declare(access: &mut Access) {
        access.resource::<Events<T>, T>("EventWriter", true);
        access.remembers = true;
    }

    fn prepare(slot: &mut Self::State, world: &mut World, _: &mut Owner<'_>) {
        slot.or_default(world);
    }

    #[inline]
    unsafe fn fetch<'w>(slot: &'w mut Self::State, context: Context<'w>) -> EventWriter<'w, T> {
        // SAFETY: the caller grants the declared access for `'w`.
        EventWriter(unsafe { &mut *slot.pointer(context.world).expect("it was prepared") })
    }
}

/// The number of the next event that one reader will see.
#[derive(Reflect, Default)]
pub struct EventCursor(u64);

/// A system parameter that sees each event once, in the order that they were sent.
pub struct EventReader<'w, T> {
    events: Option<&'w Events<T>>,
    next: &'w mut u64,
    missed: u64,
}

impl<'w, T> EventReader<'w, T> {
    /// The events that this reader has not seen. Any that the loop does not reach stay unseen.
    #[inline]
    pub fn read(&mut self) -> impl ExactSizeIterator<Item = &'w T> {
        let unseen = self.events.map(|events| events.kept.range(events.kept.len() - self.len()..));
        unseen.unwrap_or_default().inspect(|_| *self.next += 1)
    }

    /// How many events it has not seen.
    pub fn len(&self) -> usize {
        self.events.map_or(0, |events| (events.sent() - *self.next) as usize)
    }

    /// Whether it has seen every event.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many events were dropped unseen since its system last ran: see [`World::keep_events`].
    pub fn missed(&self) -> u64 {
        self.missed
    }
}

// SAFETY: it declares that it reads the queue, and its cursor is a local.
unsafe impl<T: Event> SystemParam for EventReader<'_, T> {
    type State = (Slot<Events<T>>, Bookmark<EventCursor>);
    type Item<'w> = EventReader<'w, T>;

    fn declare(access: &mut Access) {
        access.resource::<Events<T>, T>("EventReader", false);
        Local::<EventCursor>::declare(access);
    }

    fn prepare((slot, cursor): &mut Self::State, world: &mut World, owner: &mut Owner<'_>) {
        // Some events are sent only if their queue exists.
        slot.or_default(world);
        Local::prepare(cursor, world, owner);
    }

    #[inline]
    unsafe fn fetch<'w>(state: &'w mut Self::State, context: Context<'w>) -> EventReader<'w, T> {
        // SAFETY: the caller grants the declared access for `'w`.
        let events = state.0.pointer(context.world).map(|events| unsafe { &*events });
        // SAFETY: the cursor was prepared with this parameter.
        let Local(EventCursor(next)) = unsafe { Local::fetch(&mut state.1, context) };
        let (first, sent) = events.map_or((0, 0), |events| (events.first, events.sent()));
        let missed = first.saturating_sub(*next);
        // It is past the end if it reads a source world that has been rolled back.
        *next = (*next).clamp(first, sent);
        EventReader { events, next, missed }
    }
}

// SAFETY: it writes only its cursor.
unsafe impl<T: Event> ReadOnlyParam for EventReader<'_, T> {}

/// True if a `T` has been sent since the condition was last tried.
pub fn on_event<T: Event>() -> Condition {
    (|mut events: EventReader<T>| events.read().count() > 0).into_condition()
}
