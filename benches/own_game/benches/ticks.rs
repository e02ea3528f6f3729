//! One system and one tick under criterion. `RECORDING=file cargo bench` takes them from a recording.

use criterion::{Criterion, criterion_group, criterion_main};
use linefill::{App, Options, Warmth};

fn ticks(criterion: &mut Criterion) {
    let mut options = Options::default();
    options.replay = std::env::var_os("RECORDING").map(Into::into);
    let mut app = App::new("embers", options).unwrap();
    embers::set_up(&mut app);
    let mut tick = app.bench(40).unwrap();
    for warmth in [Warmth::Warm, Warmth::Cold] {
        criterion.bench_function(&format!("tick/{warmth:?}"), |bencher| {
            bencher.iter_custom(|runs| tick.time(runs, warmth));
        });
        criterion.bench_function(&format!("cool/{warmth:?}"), |bencher| {
            bencher.iter_custom(|runs| tick.time_system("cool", runs, warmth));
        });
    }
}

criterion_group!(benches, ticks);
criterion_main!(benches);
