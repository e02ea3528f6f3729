//! Shows a model, and lists and plays its clips, or the states of a file of animations.

use std::io::Write;
use std::path::Path;

use linefill::prelude::*;
use linefill_import::Model;

use super::stage::{Extent, lay_floor};
use super::{TEXT_SIZE, first_size, label};
use crate::Outcome;
use crate::arguments::Viewing;

const FADE_SECONDS: f32 = 0.25;
const HELP: &str =
    "   N P: next and previous clip   Enter: again   [ ]: slower, faster   B: backwards";
const ROW_HEIGHT: f32 = TEXT_SIZE * 1.25;
const FEWEST_LETTERS: usize = 16;
const MOST_LETTERS: usize = 40;

struct Player {
    /// A line of the list for each state.
    rows: Vec<String>,
    /// The box that each state's clip sweeps.
    sweeps: Vec<Option<Extent>>,
    framed: Extent,
    /// The picture's.
    size: Vec2,
    current: usize,
    speed: f32,
    /// Whether it stands at the time that was asked for, until a key is pressed.
    is_held: bool,
}

pub fn show(app: &mut App, file: &Path, has_states: bool, viewing: &Viewing) -> Outcome<()> {
    let (model, animations) = if has_states {
        app.assets().character(file)?
    } else {
        let model = app.assets().model(file)?;
        (model, app.assets().clip_animations(model, FADE_SECONDS))
    };
    let (is_live, size) = (app.options().wants_window(), first_size(app));
    let (data, states) = (app.assets().model_data(model), animations.states());
    let mut animator = StateAnimator::new(&animations);
    let current = match viewing.clip.as_deref() {
        Some(name) if has_states => match name.parse().ok().filter(|&at| at < states.len()) {
            Some(number) => number,
            None => animations
                .find(name)
                .map_err(|error| format!("{}: {error}", file.display()))?
                .into(),
        },
        Some(name) => data.find_clip(name)?,
        None => Some(animator.number().into()).filter(|&at| at < states.len()).unwrap_or(0),
    };
    // Without a window no other clip can be chosen.
    let sweep = |at: usize| {
        let bounds =
            (is_live || at == current).then(|| data.clip_bounds(states[at].clip as usize))??;
        Some(Extent::new(bounds.min, bounds.max))
    };
    let sweeps: Vec<_> = (0..states.len()).map(sweep).collect();
    let at_rest = data.bounds().map(|bounds| Extent::new(bounds.min, bounds.max));
    let framed = sweeps.get(current).copied().flatten().or(at_rest);
    if at_rest.is_none() {
        linefill::say!("warning: {}: it has no triangles to show", file.display());
    }
    let framed = framed.unwrap_or(Extent::new(Vec3::ZERO, Vec3::ZERO));

    let mut look = Look::default();
    look.lamps = lamp_gain(data);
    if look.lamps < 1.0 {
        linefill::say!(
            "warning: {}: its lamps are shown at {:.2e} of their light",
            file.display(),
            look.lamps
        );
    }
    let (mut instance, mut camera) = (ModelInstance::new(model), Camera::default());
    camera.yaw = viewing.yaw.map_or(0.5, f32::to_radians);
    camera.pitch = viewing.pitch.map_or(0.3, f32::to_radians);
    framed.show(&mut instance, &mut camera, size);
    if current < states.len() {
        animator.cut_to_number(current as u16);
        if let Some(time) = viewing.time {
            // Only the base layer can be put at a time, so another is played up to it.
            match &states[current] {
                state if state.layer == 0 => animator.seek(time),
                state => animator.advance(time.min(state.duration), |_, _| {}),
            }
        }
        app.view_world().resource_mut::<AppControls>().help += HELP;
    }
    let view = app.view_world();
    view.insert_resource(camera);
    lay_floor(view);
    view.spawn((instance, look, Position2::default(), animator));

    let (mut rows, mut out) = (Vec::new(), std::io::stdout().lock());
    for (at, state) in states.iter().enumerate() {
        let (kind, name) = (if has_states { "state" } else { "clip" }, &state.name);
        // The picture is still wanted if nothing reads the list.
        _ = writeln!(out, "{kind} {at} {name:?}  {:.2} s", state.duration);
        let shown = name.chars().filter(|letter| !letter.is_control()).take(MOST_LETTERS);
        rows.push(format!("{at:>2} {}", String::from_iter(shown)));
    }
    let is_held = viewing.time.is_some();
    let mut player = Player { rows, sweeps, framed, size, current, speed: 1.0, is_held };
    let system = move |mut shown: Query<(&mut StateAnimator, &mut ModelInstance)>,
                       input: Res<RawInput>,
                       controls: Res<AppControls>,
                       mut camera: ResMut<Camera>,
                       mut canvas: ResMut<Canvas>| {
        for (animator, instance) in &mut shown {
            player.follow_window(canvas.size(), &mut camera);
            if player.rows.is_empty() {
                continue;
            }
            player.take_keys(&input, animator);
            animator.speed = if controls.paused || player.is_held { 0.0 } else { player.speed };
            if let Some(sweep) =
                player.sweeps[player.current].filter(|&it| !player.framed.suits(it))
            {
                player.framed = sweep;
                sweep.show(instance, &mut camera, player.size);
            }
            player.draw(animator, &controls, &mut canvas);
        }
    };
    app.add_view_system(system.named("play"));
    Ok(())
}

/// What dims a model's own lamps, if they would otherwise wash it out.
fn lamp_gain(model: &Model) -> f32 {
    const MOST_LIGHT: f32 = 2.0;
    let Some(bounds) = model.bounds() else { return 1.0 };
    let (middle, reach) = (bounds.min.midpoint(bounds.max), bounds.min.distance(bounds.max) / 2.0);
    let light = model.lamps().iter().map(|lamp| lamp.light_at(middle, reach));
    MOST_LIGHT / light.sum::<f32>().max(MOST_LIGHT)
}

impl Player {
    /// Keeps as much in the picture when the window changes shape.
    fn follow_window(&mut self, size: Vec2, camera: &mut Camera) {
        if size.min_element() > 0.0 {
            let [old, new] = [self.size, size].map(|it| self.framed.distance(camera, it));
            (camera.distance, self.size) = (camera.distance * (new / old), size);
        }
    }

    fn take_keys(&mut self, input: &RawInput, animator: &mut StateAnimator) {
        let keys = [Key::N, Key::P, Key::Enter, Key::BracketLeft, Key::BracketRight, Key::B];
        let presses @ [next, previous, again, slower, faster, back] =
            keys.map(|key| input.presses(key));
        self.is_held &= presses == [0; 6];
        let count = self.rows.len();
        self.current = (self.current + next + previous * (count - 1)) % count;
        if next + previous > 0 {
            animator.play_number(self.current as u16);
        } else if again > 0 {
            animator.cut_to_number(self.current as u16);
        }
        let pace = self.speed.abs() * (faster as f32 - slower as f32).exp2();
        let way = if back % 2 == 1 { -self.speed } else { self.speed };
        self.speed = pace.clamp(1.0 / 16.0, 8.0).copysign(way);
    }

    fn draw(&self, animator: &StateAnimator, controls: &AppControls, canvas: &mut Canvas) {
        let state = &animator.animations().states()[self.current];
        let shown = animator.clips(state.layer, 1.0).filter(|it| it.clip == state.clip).last();
        let (time, duration, speed) = (shown.map_or(0.0, |it| it.time), state.duration, self.speed);
        let row = self.rows[self.current].trim_start();
        label(canvas, controls, format_args!("{row}  {time:.2} of {duration:.2} s  speed {speed}"));

        let (size, count) = (self.size, self.rows.len());
        // A small picture is all for the model.
        if size.x < 480.0 {
            return;
        }
        let room = (((size.y - 64.0) / ROW_HEIGHT) as usize).clamp(1, count);
        let first = self.current.saturating_sub(room / 2).min(count - room);
        // Names are cut to the room beside the model. Every letter is equally wide.
        let letter = Canvas::measure(TEXT_SIZE, "0").x;
        let longest = self.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let letters =
            longest.min((((size.x - size.y) / 2.0 / letter) as usize).max(FEWEST_LETTERS));
        let width = letters as f32 * letter;
        let corner = Vec2::new(size.x - width - 20.0, 44.0);
        for (line, at) in (first..first + room).enumerate() {
            let corner = corner + Vec2::Y * (line as f32 * ROW_HEIGHT);
            if at == self.current {
                canvas.rect(
                    corner - Vec2::X * 4.0,
                    Vec2::new(width + 8.0, ROW_HEIGHT),
                    [58, 96, 160, 255],
                );
            }
            let color = if at == self.current { [255; 4] } else { [160, 174, 194, 255] };
            canvas.text(corner, TEXT_SIZE, color, format_args!("{:.letters$}", self.rows[at]));
        }
        if room < count {
            let step = ROW_HEIGHT * room as f32 / count as f32;
            let thumb = Vec2::new(size.x - 10.0, corner.y + first as f32 * step);
            canvas.rect(thumb, Vec2::new(3.0, room as f32 * step), [110, 122, 144, 255]);
        }
    }
}
