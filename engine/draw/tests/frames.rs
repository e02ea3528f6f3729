//! What a whole frame costs and what order it comes in, with no GPU.

use glam::Vec2;
use linefill_base::lanes::{LaneValue, Words};
use linefill_base::{Random, Tier};
use linefill_draw::{
    DrawError, DrawList, FrameBuffer, FrameMemory, HeapMemory, Image, ImageId, Limits, Material,
    Mesh, MeshPart, Rect, Sprite, SpriteColumns,
};

fn bytes_allocated_by(work: impl FnOnce()) -> usize {
    allocation_counter::measure(work).bytes_total as usize
}

/// Sprites whose x is their key.
struct Table {
    keys: Vec<u32>,
    positions: Vec<[[f32; 8]; 2]>,
    sprites: Vec<[Words; 3]>,
}

impl Table {
    fn new(keys: Vec<u32>, sprite: impl Fn(u32) -> Sprite) -> Self {
        let blocks = keys.len().div_ceil(8);
        let (mut positions, mut sprites) = (vec![[[0.0; 8]; 2]; blocks], vec![[[0; 8]; 3]; blocks]);
        for (row, &key) in keys.iter().enumerate() {
            positions[row / 8][0][row % 8] = key as f32;
            sprite(key).write(&mut sprites[row / 8], row % 8);
        }
        Self { keys, positions, sprites }
    }

    fn columns(&self) -> SpriteColumns<'_> {
        let Self { keys, positions, sprites } = self;
        SpriteColumns { keys, positions, sprites, ..SpriteColumns::default() }
    }
}

fn triangle() -> Mesh {
    let mut mesh = Mesh::default();
    (mesh.uvs, mesh.colors, mesh.indices) = (vec![[0.0; 2]; 8], vec![[255; 4]; 8], vec![0, 1, 7]);
    mesh.parts = vec![MeshPart { indices: 0..3, material: Material::default() }];
    mesh
}

fn new_list() -> DrawList {
    DrawList::new(Limits::default(), Tier::best())
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let (mut list, mut memory) = (new_list(), HeapMemory::default());
    let image = list.add_image(&Image::new(1, 1, vec![[9; 4]]).unwrap()).unwrap();
    let mesh = list.add_mesh(&triangle()).unwrap();
    let sprite = |key| Sprite::new(image, Vec2::ONE).with_translucent(key % 3 == 0);
    let table = Table::new((0..100_000).collect(), sprite);
    let mut frame = |text| {
        let recorded = list.record(&mut memory, [640, 360], |frame| {
            frame.sprites(&table.columns())?;
            frame.par_sprites(&table.columns())?;
            frame.sprite(Sprite::default(), Vec2::ZERO, 0.0, 0);
            frame.meshes(mesh, [[255; 4]; 200])?.fill([[0.0; 8]; 6]);
            frame.overlay().rect(Rect::new(Vec2::ZERO, Vec2::ONE), [255; 4]);
            frame.overlay().text(Vec2::ZERO, 14.0, [255; 4], text);
            Ok(())
        });
        assert_eq!(recorded.unwrap().draw_calls(), 4);
    };
    // With one thread, that thread's count is the whole pool's.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        assert!(bytes_allocated_by(|| frame("16.6 ms")) > 0);
        assert_eq!(bytes_allocated_by(|| frame("29.7 Hz")), 0);
    });
}

#[test]
fn a_cut_out_sprite_costs_24_bytes_of_frame_memory() {
    let (mut list, mut memory) = (new_list(), HeapMemory::default());
    let table = Table::new((0..1_000_000).collect(), |_| Sprite::default());
    let bytes = bytes_allocated_by(|| {
        list.record(&mut memory, [1, 1], |frame| frame.sprites(&table.columns())).unwrap();
    });
    assert_eq!(bytes / 1_000_000, 24);
}

#[test]
fn translucent_sprites_come_by_layer_then_key_in_whatever_rows_they_lie() {
    let mut limits = Limits::default();
    limits.binding_bytes = 2000;
    let (mut list, mut memory) = (DrawList::new(limits, Tier::best()), HeapMemory::default());
    let layer = |key: u32| (key * 7 % 5) as i8 * 30 - 60;
    let sprite = |key| Sprite::default().with_layer(layer(key)).with_translucent(key % 4 != 0);
    let mut random = Random::new(2);
    for count in [1, 9, 200, 3000, 700] {
        let mut keys: Vec<u32> = (0..5000).collect();
        random.shuffle(&mut keys);
        keys.truncate(count);
        let (singles, rows) = keys.split_at(count / 3);
        let table = Table::new(rows.to_vec(), sprite);
        list.record(&mut memory, [1, 1], |frame| {
            singles
                .iter()
                .for_each(|&key| frame.sprite(sprite(key), Vec2::X * key as f32, 0.0, key));
            frame.sprites(&table.columns())
        })
        .unwrap();

        let mut drawn = Vec::new();
        for draw in list.contents().sprite_draws.iter().filter(|draw| draw.translucent) {
            let (start, end) = (draw.binding.start as usize, draw.binding.end as usize);
            assert!(start % 256 == 0 && end - start <= 2000);
            let bytes = &memory.bytes(FrameBuffer::Sprites, end, end).unwrap()[start..];
            let blocks: &[[[f32; 8]; 6]] = bytemuck::cast_slice(bytes);
            drawn.extend(
                draw.instances
                    .clone()
                    .map(|row| blocks[row as usize / 8][0][row as usize % 8] as u32),
            );
        }
        keys.retain(|key| key % 4 != 0);
        keys.sort_by_key(|&key| (layer(key), key));
        assert_eq!(drawn, keys);
    }
}

#[test]
fn bad_meshes_are_refused() {
    let faults: [fn(&mut Mesh); 6] = [
        |mesh| mesh.indices[2] = 8,
        |mesh| mesh.colors.clear(),
        |mesh| (mesh.uvs, mesh.colors) = (vec![[0.0; 2]; 9], vec![[0; 4]; 9]),
        |mesh| mesh.parts[0].indices.end = 6,
        |mesh| mesh.parts[0].indices.end = 2,
        |mesh| mesh.parts[0].indices.start = 6,
    ];
    for (index, fault) in faults.into_iter().enumerate() {
        let mut mesh = triangle();
        fault(&mut mesh);
        assert!(matches!(new_list().add_mesh(&mesh), Err(DrawError::BadMesh(_))), "fault {index}");
    }
}

#[test]
fn bad_frames_are_refused() {
    let (mut list, mut memory) = (new_list(), HeapMemory::default());
    let (mesh, foreign) =
        (list.add_mesh(&triangle()).unwrap(), new_list().add_mesh(&triangle()).unwrap());
    let table = Table::new((0..9).collect(), |_| Sprite::new(ImageId::WHITE, Vec2::ONE));
    let recorded = list.record(&mut memory, [1, 1], |frame| {
        let short = SpriteColumns { angles: Some(&[[0.0; 8]]), ..table.columns() };
        let expected = DrawError::ShortColumn { column: "angles", blocks: 1, rows: 9 };
        assert_eq!(frame.sprites(&short), Err(expected));
        assert_eq!(frame.meshes(foreign, [[0; 4]]), Err(DrawError::UnknownMesh));
        let endless = frame.meshes(mesh, std::iter::repeat_n([0; 4], usize::MAX));
        assert!(matches!(endless, Err(DrawError::FrameTooLarge { .. })));
        Ok(())
    });
    assert_eq!(recorded.unwrap().draw_calls(), 0);
}
