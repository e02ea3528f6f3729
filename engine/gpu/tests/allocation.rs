//! Checks that drawing asks nothing of Rust's heap once it is warm. The driver has its own.

use glam::Vec2;
use linefill_base::Tier;
use linefill_draw::{DrawList, Material, Mesh, MeshPart, Sprite};
use linefill_gpu::{Renderer, Settings};

#[test]
fn only_the_first_frame_of_each_slot_allocates() {
    let mut settings = Settings::default();
    settings.cache_folder = None;
    let mut renderer = Renderer::offscreen([32, 32], &settings).unwrap();
    let mut list = DrawList::new(renderer.limits(), Tier::best());
    let mut mesh = Mesh::default();
    (mesh.uvs, mesh.colors, mesh.indices) = (vec![[0.0; 2]; 8], vec![[255; 4]; 8], vec![0, 1, 2]);
    mesh.parts = vec![MeshPart { indices: 0..3, material: Material::default() }];
    let mesh = list.add_mesh(&mesh).unwrap();
    // On another thread, as a game may draw from inside its pool.
    let frames = std::thread::spawn(move || {
        for round in 0..100 {
            let counted = allocation_counter::measure(|| {
                let drawn = renderer.draw(&mut list, |frame| {
                    frame.sprite(Sprite::default(), Vec2::ZERO, 0.0, 0);
                    frame.meshes(mesh, [[255; 4]])?.fill([[0.0; 8]; 6]);
                    frame.overlay().text(Vec2::ZERO, 14.0, [255; 4], "60");
                    Ok(())
                });
                assert_eq!(drawn.unwrap().unwrap().draw_calls(), 3 + 4, "with four shadows");
            });
            assert_eq!(counted.count_total > 0, round < 2, "frame {round}");
        }
    });
    frames.join().unwrap();
}
