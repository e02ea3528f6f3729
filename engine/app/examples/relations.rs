//! Hunters that each chase a prey. When it is caught, every link to it goes with it.

use linefill::prelude::*;

#[derive(Reflect)]
struct Hunts;

fn choose(names: Res<Names>, hunts: Res<Relations<Hunts>>, mut commands: Commands) {
    let idle = names.tagged("hunter").filter(|&hunter| hunts.targets(hunter).next().is_none());
    let unhunted = names.tagged("prey").filter(|&prey| hunts.sources(prey).next().is_none());
    idle.zip(unhunted).for_each(|(hunter, prey)| commands.relate(hunter, Hunts, prey));
}

fn chase(hunts: Res<Relations<Hunts>>, mut places: Query<&mut Position2>, mut commands: Commands) {
    for (hunter, prey, _) in hunts.iter() {
        let Some([mut from, to]) = places.get_many_mut([hunter, prey]) else { continue };
        from.0 = from.0.move_towards(to.0, 0.15);
        if from.0 == to.0 {
            commands.despawn(prey);
        }
    }
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("relations")?;
    let mut random = Random::new(app.options().seed);
    for (tag, count, size, tint) in
        [("hunter", 5, 0.7, [255, 90, 70, 255]), ("prey", 300, 0.25, [130, 230, 150, 255])]
    {
        for _ in 0..count {
            let sprite = Sprite::new(ImageId::WHITE, Vec2::splat(size)).with_tint(tint);
            let entity =
                app.world().spawn((sprite, Position2(random.direction() * random.range(0.0..9.5))));
            app.world().add_tag(entity, tag);
        }
    }
    app.add_system(choose).add_system(chase);
    print!("{}", app.run()?);
    Ok(())
}
