//! Animation by showing one image after another.

use std::sync::Arc;

use glam::Vec2;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{Component, IntoSystem, Phase, Query, Reflect, Res, Schedule};
use linefill_sim::Time;

use crate::Sprite;
use crate::sprite::ImageName;

/// After a game's own systems, so that a book which they swap in is shown at once.
const TURNING: Phase = Phase(Phase::LATE.0 + 400);
/// Keeps a frame that ends on a tick from lasting one more, when the sum of steps falls just short.
const SLACK: f32 = 1e-4;

/// Shows its frames in turn as the image of its entity's [`Sprite`], whose size and look it leaves
/// alone. Ticks move it on in the simulation's world, and frames in the view's.
///
/// Clones share their frames, so cloning allocates nothing.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flipbook {
    frames: Frames,
    /// The seconds from its start.
    pub time: f32,
    /// What multiplies time: 1 plays it as it was made, 0 holds it, and below 0 plays it backwards.
    pub speed: f32,
    /// Whether it starts again, rather than stopping at its last frame.
    pub looping: bool,
}

impl Default for Flipbook {
    fn default() -> Self {
        Self::new([])
    }
}

impl Flipbook {
    /// A loop of each sprite's image and size, for some seconds.
    pub fn new(frames: impl IntoIterator<Item = (Sprite, f32)>) -> Self {
        Self { frames: Frames::new(frames), time: 0.0, speed: 1.0, looping: true }
    }

    /// A copy that plays once, and stays on its last frame.
    #[must_use]
    pub fn once(&self) -> Self {
        Self { looping: false, ..self.clone() }
    }

    /// A copy with another [`speed`](Self::speed).
    #[must_use]
    pub fn with_speed(&self, speed: f32) -> Self {
        Self { speed, ..self.clone() }
    }

    /// The seconds that its frames take at a speed of 1.
    #[inline]
    pub fn duration(&self) -> f32 {
        self.frames.0.last().map_or(0.0, |frame| frame.end)
    }

    /// Whether it plays once and has reached its end.
    pub fn is_finished(&self) -> bool {
        let left = if self.speed < 0.0 { self.time } else { self.duration() - self.time };
        !self.looping && left <= SLACK
    }

    /// Goes back to where it starts, which is its last frame if it plays backwards.
    pub fn restart(&mut self) {
        self.time = if self.speed < 0.0 { self.duration() } else { 0.0 };
    }

    /// Becomes another book, unless it has that one's frames already. Call it in every tick with the
    /// book that suits what the entity is doing.
    pub fn play(&mut self, other: &Self) {
        if self.frames != other.frames {
            self.clone_from(other);
        }
    }

    /// The frame that it has reached.
    pub fn sprite(&self) -> Sprite {
        self.frame_at(self.time)
    }

    /// The frame that it shows some seconds after its start, at its speed. With no frames that is a
    /// white square.
    #[inline]
    pub fn sprite_at(&self, seconds: f32) -> Sprite {
        let start = if self.speed < 0.0 { self.duration() - 2.0 * SLACK } else { 0.0 };
        self.frame_at(start + seconds * self.speed)
    }

    #[inline]
    fn frame_at(&self, time: f32) -> Sprite {
        let (frames, time) = (&*self.frames.0, self.within(time + SLACK));
        let index = frames.partition_point(|frame| frame.end <= time);
        frames.get(index).or(frames.last()).map_or_else(Sprite::default, |frame| frame.sprite)
    }

    #[inline]
    fn within(&self, time: f32) -> f32 {
        let duration = self.duration();
        let time = if self.looping { time - (time / duration).floor() * duration } else { time };
        if time > 0.0 { time.min(duration) } else { 0.0 }
    }
}

fn advance(books: &mut Query<(&mut Flipbook, &mut Sprite)>, seconds: f32) {
    for (book, mut sprite) in books {
        book.time = book.within(book.time + seconds * book.speed);
        if !book.frames.0.is_empty() {
            *sprite = sprite.with_image(book.sprite().image());
        }
    }
}

pub(crate) fn add_to_simulation(schedule: &mut Schedule) {
    fn flip_books(mut books: Query<(&mut Flipbook, &mut Sprite)>, time: Res<Time>) {
        advance(&mut books, time.step);
    }
    schedule.add(flip_books.in_phase(TURNING));
}

#[cfg(feature = "client")]
pub(crate) fn add_to_view(schedule: &mut Schedule) {
    use crate::client::FrameTime;
    fn flip_view_books(mut books: Query<(&mut Flipbook, &mut Sprite)>, time: Res<FrameTime>) {
        advance(&mut books, time.delta);
    }
    schedule.add(flip_view_books.in_phase(TURNING));
}

#[derive(Clone, Debug, PartialEq)]
struct Frames(Arc<[Frame]>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Frame {
    sprite: Sprite,
    seconds: f32,
    /// Its seconds and those of all before it.
    end: f32,
}

/// A frame as files and tools see it.
#[derive(Reflect)]
struct Fields {
    image: ImageName,
    #[reflect(default = 0.1)]
    seconds: f32,
    #[reflect(default = Vec2::ONE)]
    size: Vec2,
}

impl Frames {
    fn new(frames: impl IntoIterator<Item = (Sprite, f32)>) -> Self {
        let mut end = 0.0;
        let frame = |(sprite, seconds): (Sprite, f32)| {
            let seconds = seconds.max(0.0);
            end += seconds;
            Frame { sprite: Sprite::new(sprite.image(), sprite.size()), seconds, end }
        };
        Self(frames.into_iter().map(frame).collect())
    }

    fn fields(&self) -> impl Iterator<Item = Fields> {
        self.0.iter().map(|&Frame { sprite, seconds, .. }| Fields {
            image: ImageName(sprite.image()),
            seconds,
            size: sprite.size(),
        })
    }
}

impl Reflect for Frames {
    const NAME: &'static str = "Frames";

    fn shape() -> Shape {
        Vec::<Fields>::shape()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.count(self.0.len());
        self.fields().for_each(|fields| fields.hash_state(hasher));
    }

    fn to_value(&self) -> Value {
        Value::List(self.fields().map(|fields| fields.to_value()).collect())
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let all = Vec::<Fields>::from_value(value, references)?;
        if let Some(at) = all.iter().position(|it| !(0.0..f32::INFINITY).contains(&it.seconds)) {
            let wrong = ReflectError::expected("a number from 0", &all[at].seconds.to_value());
            return Err(wrong.in_field("seconds").in_element(at));
        }
        Ok(Self::new(all.into_iter().map(|it| (Sprite::new(it.image.0, it.size), it.seconds))))
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }
}
