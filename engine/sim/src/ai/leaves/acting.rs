//! Leaves that wait, strike, animate and make themselves heard.

use glam::Vec3;
use linefill_ecs::Entity;

use crate::internal::Remark;
use crate::shared::hash_of;
use crate::{
    Datum, Operand, Physics3, Position3, Shot, Sight, SoundCue, SoundFile, StateAnimator, Symbol,
};

leaf! {
    /// Runs for a time, and then succeeds.
    Wait {
        /// how long.
        seconds: Operand<f32>;
    }
    lasting |it, agent| {
        let seconds = agent.value(it.seconds)?;
        agent.wait(seconds)
    }
}

leaf! {
    /// Sends a [`Remark`], unless it made the same in the last tick. It always succeeds.
    Print {
        /// a text, or a key whose value to show.
        text: Operand<Datum>;
    }
    lasting |it, agent| {
        let value = agent.value(it.text).map_or("nothing".into(), |value| value.to_string());
        let text = if let Operand::Key(key) = it.text { format!("{key} is {value}") } else { value };
        let mark = hash_of(&text) as u32 | 1;
        if agent.recall() != mark {
            agent.commands.send_event(Remark::new(agent.world, agent.entity(), vec![text]));
        }
        agent.keep(mark);
        true
    }
}

leaf! {
    /// Sends a [`Shot`] from the agent's eye at what shows of a target. It hits whatever is in the
    /// way, and fails without firing if the target is out of range.
    Attack {
        /// the entity.
        target: Operand<Entity>;
        /// How hard it hits.
        damage: Operand<f32> = 1.0,
        /// How far it reaches.
        range: Operand<f32> = 30.0,
        /// How far it may stray for each metre that it flies.
        spread: Operand<f32> = 0.0,
    }
    instant |it, agent| {
        let (world, by, target) = (agent.world, agent.entity(), agent.value(it.target)?);
        let (eye, range) = (Sight::eye_of(world, by)?, agent.value(it.range)?);
        let middle = world.get::<Position3>(target).filter(|it| it.0.distance(eye) <= range)?.0;
        let aim = (Sight::spot(world, by, target, true).unwrap_or(middle) - eye).normalize_or(Vec3::Z);
        let stray = agent.value(it.spread)? * agent.random().unit().sqrt() * agent.random().direction();
        let (across, up) = aim.any_orthonormal_pair();
        let way = (aim + across * stray.x + up * stray.y).normalize_or(aim);
        let physics = world.resource::<Physics3>();
        let hit = Sight::of(world, by).filtered(&[by], |it| physics.cast_ray(eye, way, range, it));
        let shot = Shot::new(by, [eye, eye + way * range], hit, agent.value(it.damage)?);
        agent.commands.send_event(shot);
        true
    }
}

leaf! {
    /// Has the agent's [`StateAnimator`] play a state. It succeeds with no animator too, so a tree
    /// does the same for a figure that has none.
    Animate {
        /// the state's name.
        state: Operand<Symbol>;
        /// What multiplies the time of the state's layer.
        speed: Operand<f32> = 1.0,
        /// Whether to start again if it is in that state.
        restart: bool = false,
    }
    instant |it, agent| {
        let (entity, restart) = (agent.entity(), it.restart);
        let (state, speed) = (agent.value(it.state)?, agent.value(it.speed)?);
        agent.commands.push(move |world| {
            let Some(animator) = world.get_mut::<StateAnimator>(entity) else { return };
            if if restart { animator.restart(&state) } else { animator.play(&state) } {
                animator.set_speed_for(&state, speed);
            }
        });
        true
    }
}

leaf! {
    /// Fades out a layer of the agent's [`StateAnimator`], and succeeds.
    StopAnimation {
        /// the layer's name.
        layer: Symbol;
    }
    instant |it, agent| {
        let (entity, layer) = (agent.entity(), it.layer);
        agent.commands.push(move |world| {
            world.get_mut::<StateAnimator>(entity).map(|animator| animator.stop(&layer));
        });
        true
    }
}

leaf! {
    /// Plays a sound that follows the agent.
    PlaySound {
        /// the file.
        sound: SoundFile;
        /// What multiplies its samples.
        volume: Operand<f32> = 1.0,
        /// What multiplies its speed.
        pitch: Operand<f32> = 1.0,
        /// How far it carries.
        range: Operand<f32> = 30.0,
    }
    instant |it, agent| {
        let mut cue = SoundCue::new(&it.sound, agent.position());
        (cue.volume, cue.pitch) = (agent.value(it.volume)?, agent.value(it.pitch)?);
        (cue.range, cue.follows) = (agent.value(it.range)?, Some(agent.entity()));
        agent.commands.send_event(cue);
        true
    }
}
