//! The boosts, and the stats that they add up to.

use linefill::prelude::*;

use super::SECOND;

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boost {
    Damage,
    Rate,
    Spread,
    Pierce,
    Range,
    Knockback,
    Critical,
    Blast,
    Speed,
    Dash,
    Health,
    Healing,
    Armour,
    Scavenger,
}

impl Boost {
    pub const ALL: [Self; 14] = {
        use Boost::*;
        [
            Damage, Rate, Spread, Pierce, Range, Knockback, Critical, Blast, Speed, Dash, Health,
            Healing, Armour, Scavenger,
        ]
    };

    /// Three different ones.
    pub fn offer(random: &mut Random) -> [Self; 3] {
        let mut all = Self::ALL;
        random.shuffle(&mut all);
        [all[0], all[1], all[2]]
    }
}

/// How many times each boost has been taken.
pub type Levels = [u8; Boost::ALL.len()];

/// Speeds are pixels a second, and waits are ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    pub damage: f32,
    pub reload: f32,
    pub bullets: u32,
    /// How many zombies one bullet can hit.
    pub hits: u32,
    pub range: f32,
    pub knockback: f32,
    pub critical_chance: f32,
    pub blast_chance: f32,
    pub speed: f32,
    pub dash_wait: u32,
    pub health: f32,
    /// Health a second.
    pub healing: f32,
    /// The share of damage that gets through.
    pub frailty: f32,
    pub medkit_chance: f32,
}

impl Stats {
    pub fn new(levels: &Levels, has_overdrive: bool) -> Self {
        let level = |boost: Boost| u32::from(levels[boost as usize]);
        let rising = |boost, base: f32, step: f32| base + step * level(boost) as f32;
        let falling = |boost, factor: f32| (0..level(boost)).fold(1.0, |left, _| left * factor);
        let mut stats = Self {
            damage: rising(Boost::Damage, 10.0, 8.0),
            reload: SECOND as f32 / rising(Boost::Rate, 7.0, 2.8),
            bullets: 1 + level(Boost::Spread),
            hits: 2 + 2 * level(Boost::Pierce),
            range: rising(Boost::Range, 190.0, 95.0),
            knockback: rising(Boost::Knockback, 70.0, 140.0),
            critical_chance: rising(Boost::Critical, 0.0, 0.25),
            blast_chance: rising(Boost::Blast, 0.0, 0.2),
            speed: rising(Boost::Speed, 105.0, 21.0),
            dash_wait: (1.6 * SECOND as f32 * falling(Boost::Dash, 0.6)) as u32,
            health: rising(Boost::Health, 100.0, 40.0),
            healing: rising(Boost::Healing, 0.0, 1.0),
            frailty: falling(Boost::Armour, 0.7),
            medkit_chance: rising(Boost::Scavenger, 0.012, 0.024),
        };
        if has_overdrive {
            (stats.damage, stats.reload) = (stats.damage * 2.0, stats.reload / 2.0);
            (stats.bullets, stats.hits) = (stats.bullets + 4, stats.hits + 4);
        }
        stats
    }
}
