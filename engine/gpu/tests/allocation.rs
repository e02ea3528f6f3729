//! Checks that drawing asks nothing of Rust's heap once it is warm. The driver has its own.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use glam::Vec2;
use linefill_base::Tier;
use linefill_draw::{DrawList, Material, Mesh, MeshPart, Sprite};
use linefill_gpu::{Renderer, Settings};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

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
            let before = ALLOCATIONS.get();
            let drawn = renderer.draw(&mut list, |frame| {
                frame.sprite(Sprite::default(), Vec2::ZERO, 0.0, 0);
                frame.meshes(mesh, [[255; 4]])?.fill([[0.0; 8]; 6]);
                frame.overlay().text(Vec2::ZERO, 14.0, [255; 4], "60");
                Ok(())
            });
            assert_eq!(drawn.unwrap().unwrap().draw_calls(), 3);
            assert_eq!(ALLOCATIONS.get() > before, round < 2, "frame {round}");
        }
    });
    frames.join().unwrap();
}
