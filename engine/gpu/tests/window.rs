//! Draws in a real window, on an X server of the test's own.
#![cfg(target_os = "linux")]

use std::process::Command;
use std::sync::Arc;

use linefill_base::Tier;
use linefill_draw::{DrawList, Rect};
use linefill_gpu::{Renderer, Settings};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::{Window, WindowId};
use x11rb::protocol::xproto::{ImageFormat, get_image};

const INSIDE: &str = "LINEFILL_TEST_COPY";

#[test]
fn a_window_survives_resizing_and_minimising_with_no_validation_message() {
    if std::env::var_os(INSIDE).is_some() {
        let events = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
        return events.run_app(&mut Script).unwrap();
    }
    // A desktop's window manager would resize late, or not at all.
    let output = Command::new("xvfb-run")
        .args(["--auto-servernum", "--server-args=-screen 0 640x480x24"])
        .arg(std::env::current_exe().unwrap())
        .env(INSIDE, "1")
        .output()
        .expect("this test needs xvfb-run; on Debian and Ubuntu: apt install xvfb");
    let [report, errors] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success() && report.contains("1 passed"), "{report}{errors}");
}

struct Script;

impl ApplicationHandler for Script {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        play(Arc::new(events.create_window(Window::default_attributes()).unwrap()));
        events.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

fn play(window: Arc<Window>) {
    let resize = |[width, height]: [u32; 2]| {
        let _ = window.request_inner_size(PhysicalSize::new(width, height));
        assert_eq!(window.inner_size(), PhysicalSize::new(width, height));
        [width, height]
    };
    let mut settings = Settings::default();
    (settings.validate, settings.cache_folder) = (true, None);
    let mut renderer = Renderer::for_window(window.clone(), resize([90, 70]), &settings).unwrap();
    let (log, mut list) =
        (renderer.validation().unwrap(), DrawList::new(renderer.limits(), Tier::best()));
    let mut draw = |renderer: &mut Renderer, shade: u8, meanwhile: &dyn Fn()| {
        let drawn = renderer.draw(&mut list, |frame| {
            meanwhile();
            frame.view().clear = [shade, 128, 30, 255];
            frame.overlay().rect(Rect::new(glam::Vec2::ZERO, glam::Vec2::ONE), [255; 4]);
            Ok(())
        });
        drawn.unwrap().is_some()
    };

    for round in 0..40 {
        let size = resize([100 + round * 7, 300 - round * 5]);
        renderer.resize(size);
        renderer.set_vsync(round % 8 < 4);
        assert!(draw(&mut renderer, round as u8, &|| {}));
        let image = renderer.read_back().unwrap();
        assert_eq!([image.width(), image.height()], size);
        assert_eq!(image.pixels()[..2], [[255; 4], [round as u8, 128, 30, 255]]);
    }
    for minimised in [[0, 0], [0, 50], [50, 0]] {
        renderer.resize(minimised);
        assert!(!draw(&mut renderer, 0, &|| panic!("a minimised window has no frame")));
        renderer.resize(window.inner_size().into());
        assert!(draw(&mut renderer, 0, &|| {}));
    }
    // The window changes just before each acquire, and the renderer is never told.
    for round in 0..20 {
        assert!(draw(&mut renderer, 0, &|| _ = resize([200 - round * 3, 100 + round * 5])));
    }
    // More frames than there are images, so that each semaphore is used again.
    for _ in 0..20 {
        assert!(draw(&mut renderer, 210, &|| {}));
    }
    let image = renderer.read_back().unwrap();
    assert_eq!([image.width(), image.height()], [143, 195]);
    drop(renderer);
    assert_eq!(log.count(), 0, "{:?}", log.first());

    let (server, _) = x11rb::connect(None).unwrap();
    let id = u64::from(window.id()) as u32;
    let shown = get_image(&server, ImageFormat::Z_PIXMAP, id, 0, 0, 143, 195, u32::MAX);
    let shown = shown.unwrap().reply().unwrap().data;
    let shown = shown.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue, 255]);
    assert!(shown.eq(image.pixels().iter().copied()));
}
