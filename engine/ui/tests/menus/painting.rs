//! What reaches the overlay.

use glam::Vec2;
use linefill_base::Tier;
use linefill_draw::backend::OverlayVertex;
use linefill_draw::{DrawList, FrameBuffer, FrameMemory, HeapMemory, Image, Limits, Rect};
use linefill_ui::UiInput::{PointerDown, PointerMoved, PointerUp};

use crate::*;

pub struct Painter(DrawList, HeapMemory);

pub struct Quad {
    pixels: Rect,
    texels: Vec2,
    color: [u8; 4],
}

impl Painter {
    pub fn new() -> Self {
        Self(DrawList::new(Limits::default(), Tier::best()), HeapMemory::default())
    }

    pub fn quads(&mut self, ui: &Ui) -> Vec<Quad> {
        const VERTEX: usize = size_of::<OverlayVertex>();
        let Self(list, memory) = self;
        list.record(memory, [1600, 1200], |frame| {
            ui.paint(&mut frame.overlay());
            Ok(())
        })
        .unwrap();
        let count = list.contents().overlay_draws.last().map_or(0, |draw| draw.vertices.end);
        let end = count as usize * VERTEX;
        let bytes = &memory.bytes(FrameBuffer::Overlay, end, end).unwrap()[..end];
        let quad = |quad: &[u8]| {
            let float = |at: usize| f32::from_ne_bytes(quad[at..at + 4].try_into().unwrap());
            let pair = |at: usize| Vec2::new(float(at), float(at + 4));
            Quad {
                pixels: Rect { min: pair(0), max: pair(5 * VERTEX) },
                texels: pair(5 * VERTEX + 8) - pair(8),
                color: quad[20..24].try_into().unwrap(),
            }
        };
        bytes.chunks(6 * VERTEX).map(quad).collect()
    }
}

#[test]
fn text_is_sharp_and_clicks_land_where_they_look_at_every_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let mut ui = screen_at(
            "column { padding=3, width='33%', button { id='first' },
                button { 'Play', id='play', color='#123', text_color='#ff000080', offset={1,1} } }",
            scale,
        );
        let quads = Painter::new().quads(&ui);
        let face = quads.iter().find(|quad| quad.color == [0x11, 0x22, 0x33, 0xff]).unwrap().pixels;
        let letters: Vec<_> = quads.iter().filter(|quad| quad.color == [255, 0, 0, 128]).collect();
        assert_eq!(letters.len(), 4);
        for &Quad { pixels: Rect { min, max }, texels, .. } in letters {
            assert_eq!((min, max - min), (min.round(), texels));
            assert!(min.cmpgt(face.min).all() && max.cmplt(face.max).all());
        }
        for (point, inside) in
            [(face.min, true), (face.max - 0.1, true), (face.min - 0.1, false), (face.max, false)]
        {
            send(&mut ui, &[PointerMoved(point), PointerDown, PointerUp]);
            assert_eq!(ui.clicked("play"), inside);
        }
    }
}

#[test]
fn nine_slices_keep_their_corners_and_bars_show_their_share() {
    let mut painter = Painter::new();
    let image = painter.0.add_image(&Image::new(12, 12, vec![[255; 4]; 144]).unwrap()).unwrap();
    let mut ui = screen_at(
        "column { image='frame', slice=4, slice_scale=2, width=100, height=50,
            bar { id='health', max=8, height=10, fill_color='#f00' } }",
        1.5,
    );
    ui.bind_image("frame", image, Vec2::splat(12.0));
    ui.set_value("health", 2.0);
    ui.lay_out(SIZE * 1.5, 1.5);
    let quads = painter.quads(&ui);
    let sizes: Vec<_> =
        quads.iter().map(|quad| (quad.pixels.max - quad.pixels.min).to_array()).collect();
    assert_eq!(
        sizes[..5],
        [[12.0, 12.0], [126.0, 12.0], [12.0, 12.0], [12.0, 51.0], [126.0, 51.0]]
    );
    assert!(quads[..9].iter().all(|quad| quad.texels.abs_diff_eq(Vec2::splat(4.0), 1e-3)));
    assert_eq!(sizes[9..], [[150.0, 15.0], [38.0, 15.0]]);
    ui.hide();
    assert!(painter.quads(&ui).is_empty());
}
