//! Rectangles, against arithmetic done by hand.

use glam::Vec2;
use linefill_draw::{ImageId, Overlay};

use crate::*;

#[test]
fn anchors_place_a_node_in_its_panel_at_every_scale() {
    let names = "top_left top top_right left center right bottom_left bottom bottom_right";
    for scale in [1.0, 1.5, 2.0] {
        for (place, anchor) in names.split(' ').enumerate() {
            let child = format!(
                "bar {{ id='it', anchor='{anchor}', width=100, height=40, offset={{2,-4}} }}"
            );
            let ui = screen_at(&format!("panel {{ padding={{10,20}}, {child} }}"), scale);
            let (left, top) = ([12.0, 352.0, 692.0][place % 3], [16.0, 276.0, 536.0][place / 3]);
            assert_eq!(
                bounds(&ui, "it"),
                [left, top, 100.0, 40.0].map(|at| at * scale),
                "{anchor}"
            );
        }
    }
    let ui = screen("panel { padding=10, column { id='it', anchor='fill' } }");
    assert_eq!(bounds(&ui, "it"), [10.0, 10.0, 780.0, 580.0]);
}

#[test]
fn rows_and_columns_share_their_room_and_close_over_what_is_hidden() {
    let mut ui = screen(
        "column { id='all', width='50%', padding=16, gap=8,
            bar { id='top', height=20 },
            { false, { row { gap=4, height=30,
                bar { id='fixed', width=60 }, bar { id='one', grow=1 }, bar { id='two', grow=2 } } } },
            row { justify='between', align='end', height=30,
                bar { width=10, height=10 }, bar { id='last', width=10, height=10 } } }",
    );
    assert_eq!(bounds(&ui, "all"), [200.0, 236.0, 400.0, 128.0]);
    assert_eq!(bounds(&ui, "top"), [216.0, 252.0, 368.0, 20.0]);
    assert_eq!(bounds(&ui, "fixed"), [216.0, 280.0, 60.0, 30.0]);
    assert_eq!(bounds(&ui, "one"), [280.0, 280.0, 100.0, 30.0]);
    assert_eq!(bounds(&ui, "two"), [384.0, 280.0, 200.0, 30.0]);
    assert_eq!(bounds(&ui, "last"), [574.0, 338.0, 10.0, 10.0]);
    ui.set_visible("top", false);
    ui.lay_out(SIZE, 1.0);
    assert_eq!((bounds(&ui, "all")[3], ui.rect("top")), (100.0, None));
}

#[test]
fn text_wraps_at_its_width_and_follows_what_rust_sets() {
    let cell = Overlay::measure(20.0, "0");
    let width = 10.0 * cell.x;
    for root in
        ["column { width=W, T }", "panel { width=W, T }", "button { padding=0, width=W, T }"]
    {
        let root = root.replace('W', &width.to_string()).replace('T', "text { id='it', size=20 }");
        let mut ui = screen(&root);
        for (text, rows) in [
            ("exactly 10", 1.0),
            ("one two three four", 2.0),
            ("é\n\nb", 3.0),
            (&"é".repeat(31), 4.0),
        ] {
            ui.set_text("it", text);
            ui.lay_out(SIZE, 1.0);
            assert_eq!(bounds(&ui, "it")[3], rows * cell.y, "{text} in {root}");
        }
    }
}

#[test]
fn images_keep_their_proportions_and_a_panel_fits_its_children() {
    let mut ui = screen(
        "column { image { 'logo', id='plain' }, image { 'logo', id='wide', width=120 },
            row { panel { id='stack', padding=1, bar { width=30, height=4 }, bar { width=8, height=9 } } } }",
    );
    assert_eq!(ui.image_names().collect::<Vec<_>>(), ["logo"]);
    ui.bind_image("logo", ImageId::nth(0), Vec2::new(40.0, 10.0));
    ui.lay_out(SIZE, 1.0);
    assert_eq!(bounds(&ui, "plain")[2..], [40.0, 10.0]);
    assert_eq!(bounds(&ui, "wide")[2..], [120.0, 30.0]);
    assert_eq!(bounds(&ui, "stack")[2..], [32.0, 11.0]);
}
