//! What a whole frame costs and what order it comes in, with no GPU.

use glam::{Mat4, Vec2, Vec3};
use linefill_base::lanes::{LaneValue, Words};
use linefill_base::{Random, Tier};
use linefill_draw::backend::{SpriteSource, SpriteSpan};
use linefill_draw::{
    BatchEnd, DrawError, DrawList, Frame, FrameBuffer, FrameMemory, HeapMemory, Image, ImageId,
    Limits, Material, Mesh, MeshInstance, MeshPart, Rect, Sprite, SpriteColumns,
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

/// Shows x from `left` to `right`.
fn look(frame: &mut Frame, left: f32, right: f32) {
    frame.view().sprites_to_clip = Mat4::from_scale(Vec3::splat(2.0 / (right - left)))
        * Mat4::from_translation(Vec3::NEG_X * (left + right) / 2.0);
}

/// The x of each sprite of a size that the frame draws from a source, in order.
fn drawn(list: &DrawList, memory: &mut HeapMemory, source: SpriteSource) -> Vec<u32> {
    let (contents, mut drawn) = (list.contents(), Vec::new());
    for draw in contents.sprite_draws.iter().filter(|draw| draw.source == source) {
        let (start, end) = (draw.binding.start as usize, draw.binding.end as usize);
        assert!(start % 256 == 0 && end - start <= contents.limits.binding_bytes as usize);
        let spans = memory.bytes(FrameBuffer::Spans, 0, 8 * draw.spans.end as usize).unwrap();
        let spans: Vec<SpriteSpan> =
            bytemuck::cast_slice(spans)[draw.spans.start as usize..].into();
        assert!(spans.iter().all(|span| span.end - span.first <= draw.longest));
        let blocks: &[[[f32; 8]; 6]] = bytemuck::cast_slice(match source {
            SpriteSource::Scenery => &contents.scenery.0[start..end],
            _ => &memory.bytes(FrameBuffer::Sprites, end, end).unwrap()[start..],
        });
        let rows = spans.iter().flat_map(|span| span.first as usize..span.end as usize);
        let sized = rows.filter(|row| blocks[row / 8][2][row % 8].to_bits() != 0);
        drawn.extend(sized.map(|row| blocks[row / 8][0][row % 8] as u32));
    }
    drawn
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
            look(frame, 0.0, 70_000.0);
            frame.sprites(&table.columns())?;
            frame.par_sprites(&table.columns())?;
            frame.sprite(Sprite::default(), Vec2::ZERO, 0.0, 0);
            frame.meshes(mesh, [[255; 4]; 200])?.fill([[0.0; 8]; 6]);
            frame.overlay().rect(Rect::new(Vec2::ZERO, Vec2::ONE), [255; 4]);
            frame.overlay().text(Vec2::ZERO, 14.0, [255; 4], text);
            Ok(())
        });
        assert_eq!(recorded.unwrap().draw_calls(), 4 + 4, "with four shadows");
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
        list.record(&mut memory, [1, 1], |frame| {
            look(frame, 0.0, 1e6);
            frame.sprites(&table.columns())
        })
        .unwrap();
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
            look(frame, 0.0, 5000.0);
            singles
                .iter()
                .for_each(|&key| frame.sprite(sprite(key), Vec2::X * key as f32, 0.0, key));
            frame.sprites(&table.columns())
        })
        .unwrap();

        keys.retain(|key| key % 4 != 0);
        keys.sort_by_key(|&key| (layer(key), key));
        assert_eq!(drawn(&list, &mut memory, SpriteSource::Translucent), keys);
    }
}

#[test]
fn culling_keeps_the_order_of_rows_on_any_number_of_threads_in_one_draw() {
    let mut keys: Vec<u32> = (0..300_000).collect();
    Random::new(3).shuffle(&mut keys);
    let table = Table::new(keys, |_| Sprite::default());
    for (threads, right) in [(1, 200_000), (2, 101_000), (5, 200_000), (3, 400_000)] {
        let (mut list, mut memory) = (new_list(), HeapMemory::default());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let stats = pool.install(|| {
            list.record(&mut memory, [1, 1], |frame| {
                look(frame, 100_000.0, right as f32);
                frame.par_sprites(&table.columns())
            })
        });
        let (stats, mut drawn) = (stats.unwrap(), drawn(&list, &mut memory, SpriteSource::CutOut));
        assert_eq!(
            (stats.draw_calls(), stats.sprites, stats.sprites_drawn),
            (1, 300_000, drawn.len())
        );
        let (all, in_sight) = (drawn.len(), |key: &u32| (100_000..=right).contains(key));
        drawn.retain(in_sight);
        assert!(drawn.iter().copied().eq(table.keys.iter().copied().filter(in_sight)));
        assert!(all - drawn.len() <= all / 100, "{all} were drawn, for {}", drawn.len());
    }
}

#[test]
fn scenery_is_drawn_by_whole_patches_without_being_given_again() {
    let (mut list, mut memory) = (new_list(), HeapMemory::default());
    let mut keys: Vec<u32> = (0..50_000).collect();
    Random::new(4).shuffle(&mut keys);
    let placed =
        |key| (Sprite::default().with_translucent(key % 2 == 1), Vec2::X * key as f32, 0.0, key);
    let strays = [f32::NAN, 3e38].map(|x| (Sprite::default(), Vec2::new(x, 0.0), 0.0, 0));
    list.record(&mut memory, [1, 1], |frame| {
        frame.set_scenery([keys.into_iter().map(placed).chain(strays)])
    })
    .unwrap();
    for left in [0, 7777, 30_000, 49_000] {
        let stats = list.record(&mut memory, [1, 1], |frame| {
            look(frame, left as f32, left as f32 + 999.0);
            Ok(())
        });
        let [cut_out, translucent] = [SpriteSource::Scenery, SpriteSource::Translucent]
            .map(|source| drawn(&list, &mut memory, source));
        assert!(
            (left..left + 1000)
                .all(|key| [&cut_out, &translucent][key as usize % 2].contains(&key))
        );
        assert!(translucent.is_sorted() && stats.unwrap().sprites_drawn < 2400);
        assert_eq!(list.contents().scenery.1, 1);
    }
}

#[test]
fn a_later_group_of_scenery_is_drawn_after_an_earlier_one() {
    let (mut list, mut memory) = (new_list(), HeapMemory::default());
    let group = |odd: u32| {
        (0..700).map(move |key| (Sprite::default(), Vec2::X * (2 * key + odd) as f32, 0.0, key))
    };
    let recorded = list.record(&mut memory, [1, 1], |frame| {
        look(frame, 0.0, 1400.0);
        frame.set_scenery([0, 1].map(group))
    });
    let drawn = drawn(&list, &mut memory, SpriteSource::Scenery);
    assert!(drawn.len() == 1400 && drawn.is_sorted_by_key(|x| x % 2));
    assert_eq!(recorded.unwrap().draw_calls(), 1);
}

#[test]
fn each_batch_says_why_it_ended() {
    let mut limits = Limits::default();
    (limits.layer_side, limits.binding_bytes, limits.draw_sprites) = (256, 1920, 50);
    let mut list = DrawList::new(limits, Tier::best());
    let large = list.add_image(&Image::new(300, 300, vec![[9; 4]; 90_000]).unwrap()).unwrap();
    let mut parts = triangle();
    parts.parts.push(parts.parts[0].clone());
    let [plain, parts] = [triangle(), parts].map(|mesh| list.add_mesh(&mesh).unwrap());
    let recorded = list.record(&mut HeapMemory::default(), [9, 9], |frame| {
        let image = |key| if key < 100 { ImageId::WHITE } else { large };
        for key in 0..103 {
            frame.sprite(
                Sprite::new(image(key), Vec2::ONE).with_translucent(true),
                Vec2::ZERO,
                0.0,
                key,
            );
        }
        frame.view().light.shadow_distance = 0.0;
        frame.meshes(plain, [[255; 4]; 12])?;
        frame.meshes(parts, [[255; 4]])?;
        let all = Rect::new(Vec2::ZERO, Vec2::splat(9.0));
        frame.overlay().rect(all, [255; 4]);
        frame.overlay().clipped(Rect::new(Vec2::ZERO, Vec2::ONE)).rect(all, [255; 4]);
        Ok(())
    });
    let batches: Vec<_> =
        list.batches().iter().map(|it| (it.kind, it.ended_by, it.draws, it.items)).collect();
    let expected = [
        ("translucent", BatchEnd::SpriteLimit, 1, 50),
        ("translucent", BatchEnd::BindingFull, 1, 30),
        ("translucent", BatchEnd::TextureArray, 1, 20),
        ("translucent", BatchEnd::Last, 1, 3),
        ("meshes", BatchEnd::BindingFull, 1, 10),
        ("meshes", BatchEnd::Mesh, 1, 2),
        ("meshes", BatchEnd::Material, 1, 1),
        ("meshes", BatchEnd::Last, 1, 1),
        ("overlay", BatchEnd::Clip, 1, 2),
        ("overlay", BatchEnd::Last, 1, 2),
    ];
    assert_eq!((&batches[..], recorded.unwrap().draw_calls()), (&expected[..], 10));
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
fn a_list_takes_its_most_images_and_refuses_the_next() {
    let (mut list, dot) = (new_list(), Image::new(1, 1, vec![[255; 4]]).unwrap());
    let taken = (0..300_000).take_while(|_| list.add_image(&dot).is_ok()).count();
    assert_eq!((taken, list.add_image(&dot)), (262_143, Err(DrawError::TooManyImages)));
}

#[test]
fn a_frame_takes_its_most_mesh_instances_and_refuses_the_next() {
    let (mut list, mut memory, mut mesh) = (new_list(), HeapMemory::default(), triangle());
    mesh.rest = vec![bytemuck::Zeroable::zeroed()];
    let mesh = list.add_mesh(&mesh).unwrap();
    let many = |count| std::iter::repeat_n(MeshInstance::from([255; 4]), count);
    let refusal = Err(DrawError::TooMany { what: "mesh instances", most: 2_097_152 });
    let recorded = list.record(&mut memory, [1, 1], |frame| {
        frame.rigid_meshes(mesh, many(2_097_152))?;
        assert_eq!(frame.rigid_meshes(mesh, many(1)), refusal);
        assert_eq!(frame.set_still_meshes(many(2_097_153).map(|it| (mesh.into(), it))), refusal);
        frame.set_still_meshes(many(2_097_152).map(|it| (mesh.into(), it)))
    });
    assert!(recorded.is_ok());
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
    let late = list.record(&mut memory, [1, 1], |frame| {
        frame.sprites(&table.columns()).map(|()| look(frame, 0.0, 9.0))
    });
    assert_eq!(late, Err(DrawError::LateCamera));
}
