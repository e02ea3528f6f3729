//! A system that visits only the few cells, among 40,000, whose heat has changed.

use linefill::prelude::*;

#[derive(Component)]
#[component(tracked)]
struct Heat(u8);

#[derive(Resource)]
struct Grid(Vec<Entity>, Random);

fn warm(mut cells: Query<&mut Heat>, mut grid: ResMut<Grid>) {
    let Grid(ids, random) = &mut *grid;
    for _ in 0..100 {
        if let Some(mut heat) = cells.get_mut(ids[random.below(ids.len())]) {
            heat.0 = heat.0.wrapping_add(60);
        }
    }
}

fn paint(mut changed: Query<(&Heat, &mut Sprite), Changed<Heat>>) {
    for (&Heat(heat), mut sprite) in &mut changed {
        *sprite = sprite.with_tint([heat, heat / 2, 60, 255]);
    }
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("changes")?;
    let cells = (0..200 * 200).map(|at| {
        let place = Vec2::new((at % 200) as f32, (at / 200) as f32) * 0.1 - 10.0;
        (Heat(0), Sprite::new(ImageId::WHITE, Vec2::splat(0.1)), Position2(place))
    });
    let grid = Grid(app.world().spawn_batch(cells).collect(), Random::new(1));
    app.world().insert_resource(grid);
    app.add_system(warm).add_system(paint);
    print!("{}", app.run()?);
    Ok(())
}
