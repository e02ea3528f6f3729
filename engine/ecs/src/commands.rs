//! Structural changes that are recorded now and made later, when nothing is iterating.
//!
//! A queue is one byte buffer of closures, each behind the function that runs or drops it, so a
//! queue that has been used before records without allocating.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use linefill_base::probe;

use crate::system::{Access, Context, SystemParam};
use crate::{Bundle, Entity, Resource, World};

/// Takes the closure at the cursor and moves the cursor past it; then runs it, given a world.
type Consume = unsafe fn(*const MaybeUninit<u8>, &mut usize, Option<&mut World>);

/// Changes to a world, made in the order that they were recorded.
///
/// A command that aims at a dead entity does nothing. A spawned entity gets its id when the queue
/// is applied, so ids do not depend on which thread recorded first.
#[derive(Default)]
pub struct CommandQueue {
    bytes: Vec<MaybeUninit<u8>>,
    /// Where the first command that has not been consumed starts.
    cursor: usize,
    /// Empty queues for the chunks of a parallel query, kept for their memory.
    pub(crate) chunks: Vec<CommandQueue>,
}

impl CommandQueue {
    /// An empty queue.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether nothing is waiting.
    pub fn is_empty(&self) -> bool {
        self.cursor == self.bytes.len()
    }

    /// Records any change.
    pub fn push<F: FnOnce(&mut World) + Send + 'static>(&mut self, command: F) {
        let consume: Consume = |bytes, cursor, world| {
            // SAFETY: `push` put an `F` here, and moving the cursor first means that it is read once.
            let command = unsafe { bytes.add(*cursor).cast::<F>().read_unaligned() };
            *cursor += size_of::<F>();
            if let Some(world) = world {
                command(world);
            }
        };
        let (start, size) = (self.bytes.len(), size_of::<Consume>() + size_of::<F>());
        self.bytes.reserve(size);
        // SAFETY: the room was just reserved, and the writes need no alignment.
        unsafe {
            let header = self.bytes.as_mut_ptr().add(start).cast::<Consume>();
            header.write_unaligned(consume);
            header.add(1).cast::<F>().write_unaligned(command);
            self.bytes.set_len(start + size);
        }
    }

    /// Records [`World::spawn`].
    pub fn spawn(&mut self, bundle: impl Bundle) {
        self.push(move |world| _ = world.spawn(bundle));
    }

    /// Records [`World::despawn`].
    pub fn despawn(&mut self, entity: Entity) {
        self.push(move |world| _ = world.despawn(entity));
    }

    /// Records [`World::insert`].
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.push(move |world| _ = world.insert(entity, bundle));
    }

    /// Records [`World::remove`].
    pub fn remove<B: Bundle>(&mut self, entity: Entity) {
        self.push(move |world| _ = world.remove::<B>(entity));
    }

    /// Records [`World::set_enabled`].
    pub fn set_enabled(&mut self, entity: Entity, enabled: bool) {
        self.push(move |world| _ = world.set_enabled(entity, enabled));
    }

    /// Records [`World::insert_resource`].
    pub fn insert_resource(&mut self, resource: impl Resource) {
        self.push(move |world| _ = world.insert_resource(resource));
    }

    /// Moves another queue's commands to the end of this one.
    pub fn append(&mut self, other: &mut Self) {
        self.bytes.extend_from_slice(&other.bytes[other.cursor..]);
        other.bytes.clear();
        other.cursor = 0;
    }

    /// Makes the changes and empties the queue. If one panics, those after it stay queued.
    #[inline]
    pub fn apply(&mut self, world: &mut World) {
        self.consume(Some(world));
    }

    #[inline]
    fn consume(&mut self, mut world: Option<&mut World>) {
        while !self.is_empty() {
            let bytes = self.bytes.as_ptr();
            // SAFETY: the cursor is at a header that `push` wrote for the closure after it.
            unsafe {
                let consume = bytes.add(self.cursor).cast::<Consume>().read_unaligned();
                self.cursor += size_of::<Consume>();
                consume(bytes, &mut self.cursor, world.as_deref_mut());
            }
        }
        self.bytes.clear();
        self.cursor = 0;
    }
}

impl Drop for CommandQueue {
    fn drop(&mut self) {
        self.consume(None);
    }
}

/// A system's [`CommandQueue`]. It is applied at the end of the system's phase.
pub struct Commands<'w>(&'w mut CommandQueue);

impl Deref for Commands<'_> {
    type Target = CommandQueue;

    fn deref(&self) -> &CommandQueue {
        self.0
    }
}

impl DerefMut for Commands<'_> {
    fn deref_mut(&mut self) -> &mut CommandQueue {
        self.0
    }
}

// SAFETY: it touches nothing in the world until `apply`.
unsafe impl SystemParam for Commands<'_> {
    type State = CommandQueue;
    type Item<'w> = Commands<'w>;

    fn declare(access: &mut Access) {
        access.defers = true;
    }

    unsafe fn fetch<'w>(queue: &'w mut CommandQueue, _: Context<'w>) -> Commands<'w> {
        Commands(queue)
    }

    fn apply(queue: &mut CommandQueue, world: &mut World) {
        if !queue.is_empty() {
            let _zone = probe::zone("commands");
            probe::trace(|trace| trace.untraced("its commands"));
            queue.apply(world);
        }
    }
}
