//! Buttons, sliders and fields by pointer, keys and gamepad.

use glam::Vec2;
use linefill_base::Random;
use linefill_ui::UiInput::*;

use crate::*;

const FORM: &str = "column { width=300,
    field { id='name', hint='Your name', most=5 },
    slider { id='volume', value=0.5 },
    row { id='cards', button { 'A', id='a' }, button { 'B', id='b', enabled=false }, button { 'C', id='c' } },
    button { id='done', text { 'Done' } } }";

fn at(ui: &Ui, id: &str, share: f32) -> UiInput {
    let rect = ui.rect(id).unwrap();
    PointerMoved(rect.min + (rect.max - rect.min) * Vec2::new(share, 0.5))
}

#[test]
fn directions_move_the_focus_by_place_and_wrap() {
    let mut ui = screen(FORM);
    assert_eq!(ui.focused(), Some("name"));
    let walk = [
        (Up, "done"),
        (Down, "name"),
        (Down, "volume"),
        (Next, "a"),
        (Right, "c"),
        (Right, "a"),
        (Left, "c"),
        (Down, "done"),
        (Next, "name"),
        (Previous, "done"),
        (Previous, "c"),
        (Up, "volume"),
    ];
    for (input, expected) in walk {
        send(&mut ui, &[input]);
        assert_eq!((ui.focused(), ui.moved_focus()), (Some(expected), true), "{input:?}");
    }
    ui.focus("c");
    send(&mut ui, &[Accept, Back]);
    assert!(ui.clicked("c") && ui.went_back() && !ui.clicked("a") && !ui.moved_focus());
    ui.set_visible("cards", false);
    send(&mut ui, &[]);
    assert_eq!((ui.focused(), ui.clicked_any(), ui.went_back()), (Some("name"), None, false));
}

#[test]
fn a_click_needs_both_ends_on_an_enabled_button() {
    let mut ui = screen(FORM);
    let [a, b, c] = ["a", "b", "c"].map(|id| at(&ui, id, 0.5));
    send(&mut ui, &[a, PointerDown, c, PointerUp, b, PointerDown, PointerUp]);
    assert_eq!(ui.clicked_any(), None);
    send(&mut ui, &[c]);
    assert_eq!(ui.focused(), Some("c"));
    send(&mut ui, &[Down, c]);
    assert_eq!(ui.focused(), Some("done"), "a resting pointer takes nothing");
    send(&mut ui, &[PointerDown, PointerUp]);
    assert_eq!(ui.clicked_any(), Some("c"));
}

#[test]
fn a_slider_steps_and_drags_within_its_range() {
    let mut ui = screen_at(FORM, 1.5);
    ui.focus("volume");
    send(&mut ui, &[Left, Left, Left, Left, Right]);
    assert_eq!((ui.value("volume"), ui.changed("volume")), (Some(0.35), true));
    let [middle, beyond] = [0.5, 3.0].map(|share| at(&ui, "volume", share));
    send(&mut ui, &[middle, PointerDown]);
    assert_eq!(ui.value("volume"), Some(0.5));
    send(&mut ui, &[beyond, PointerUp, middle]);
    assert_eq!(ui.value("volume"), Some(1.0));
    send(&mut ui, &[Right]);
    ui.set_value("volume", f32::NAN);
    assert_eq!((ui.value("volume"), ui.changed("volume")), (Some(1.0), false));
}

#[test]
fn a_field_takes_typing_as_plain_text() {
    let mut ui = screen(FORM);
    send(&mut ui, &[Accept, Char(' ')]);
    send(&mut ui, &"é]]\n\"%x".chars().map(Char).collect::<Vec<_>>());
    assert_eq!((ui.text("name"), ui.changed("name")), (Some("é]]\"%"), true));
    send(&mut ui, &[Home, Delete, Right, Backspace, End, Left, Char('ß'), Accept]);
    assert_eq!((ui.text("name"), ui.submitted("name")), (Some("]\"ß%"), true));
    let start = at(&ui, "name", 0.01);
    send(&mut ui, &[start, PointerDown, PointerUp, Char('a')]);
    assert_eq!((ui.text("name"), ui.is_typing()), (Some("a]\"ß%"), true));
    send(&mut ui, &[Back]);
    assert!(!ui.is_typing() && !ui.went_back());
}

#[test]
fn a_gamepad_alone_writes_and_deletes() {
    let mut ui = screen(FORM);
    send(&mut ui, &[Accept, Up, Up, Right, Up, Right, Up, Up, Up, Accept]);
    assert_eq!((ui.text("name"), ui.submitted("name")), (Some("BAC"), true));
    send(&mut ui, &[Accept, Left, Down, Down, Down, Back, Down]);
    assert_eq!((ui.text("name"), ui.focused()), (Some("BA"), Some("volume")));
}

#[test]
fn a_reload_keeps_what_was_set_and_takes_the_rest_from_the_script() {
    let load = |label: &str| {
        let source = format!(
            "return {{ first = button {{ id='x' }}, second = column {{ text {{ '{label}', id='title' }},
                text {{ '{label}', id='score' }}, text {{ id='gone' }}, {FORM} }} }}"
        );
        Ui::load("menu.lua", source.as_bytes()).unwrap()
    };
    let mut old = load("old");
    old.lay_out(SIZE, 1.0);
    assert!(old.show("second") && !old.show("third"));
    old.set_text("score", 12);
    old.set_text("unknown", 12);
    old.set_visible("gone", false);
    send(&mut old, &[Char('Z'), Down, Right]);
    old.show("first");
    assert_eq!(old.focused(), Some("x"));
    old.show("second");
    let mut new = load("new");
    new.adopt(&old);
    assert_eq!((new.shown(), new.focused()), (Some("second"), Some("volume")));
    assert_eq!(["title", "score", "name"].map(|id| new.text(id).unwrap()), ["new", "12", "Z"]);
    assert_eq!((new.value("volume"), new.rect("gone")), (Some(0.55), None));
    assert_eq!(new.rect("done"), old.rect("done"));
}

#[test]
fn any_input_at_any_size_keeps_values_within_their_limits() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let (mut ui, mut random) = (shareable(screen(FORM)), Random::new(7));
    let inputs = [
        PointerDown,
        PointerUp,
        Up,
        Down,
        Left,
        Right,
        Next,
        Previous,
        Accept,
        Back,
        Char('é'),
        Char('😀'),
        Backspace,
        Delete,
        Home,
        End,
        PointerMoved(Vec2::NAN),
    ];
    let mut painter = painting::Painter::new();
    for _ in 0..3000 {
        let id = ["name", "volume", "cards", "done"][random.below(4)];
        match random.below(30) {
            0 => ui.set_visible(id, random.below(4) > 0),
            1 => ui.set_enabled(id, random.below(4) > 0),
            2 => ui.set_text(id, "ü\n".repeat(random.below(9))),
            3 => ui.lay_out(
                SIZE * random.below(2) as f32,
                [0.0, 0.01, 1.0, f32::NAN][random.below(4)],
            ),
            4..8 => send(&mut ui, &[PointerMoved(SIZE / 2.0 + random.direction() * 60.0)]),
            _ => send(&mut ui, &[inputs[random.below(inputs.len())]]),
        }
        painter.quads(&ui);
        assert!(ui.text("name").unwrap().chars().count() <= 5);
        assert!((0.0..=1.0).contains(&ui.value("volume").unwrap()));
        assert_ne!(ui.focused(), Some("b"));
    }
}
