//! What an observer hears.

use linefill_base::probe::{self, Access, Kind, Observer, Site, Visit, Work, read, trace, write};

#[derive(Default)]
struct Listener {
    accesses: Vec<(u32, isize, usize, Kind)>,
    zones: Vec<Option<Work>>,
}

impl Observer for Listener {
    fn traces(&self) -> bool {
        true
    }

    fn enter(&mut self, work: Work) {
        self.zones.push(Some(work));
    }

    fn leave(&mut self, _: Work) {
        self.zones.push(None);
    }

    fn access(&mut self, Access { buffer, offset, bytes, kind, .. }: Access) {
        self.accesses.push((buffer, offset, bytes, kind));
    }
}

fn heard(work: impl FnOnce()) -> Listener {
    probe::observe(Listener::default(), work).0
}

#[test]
fn a_description_is_not_run_without_an_observer_even_after_one_has_panicked() {
    let mut runs = 0;
    trace(|_| runs += 1);
    heard(|| trace(|_| runs += 10));
    assert!(std::panic::catch_unwind(|| heard(|| trace(|_| panic!("planted")))).is_err());
    trace(|_| runs += 100);
    assert_eq!(runs, 10);
}

#[test]
fn slices_of_one_buffer_get_one_number_and_offsets_that_hold_no_address() {
    let (words, other) = (vec![0u32; 100], vec![0u64; 4]);
    let listener = heard(|| {
        trace(|trace| {
            trace.touch(read(&words[50..60]).at(1)).touch(write(&other).at(3).bytes(4..99));
            trace.touch(read(&words).at(0)).touch(read(&words[99..]));
            trace.touch(read(&words).at(100)).touch(read(&words).at(usize::MAX));
        });
    });
    let [r, w] = [Kind::Read, Kind::Write];
    assert_eq!(listener.accesses, [(0, 4, 4, r), (1, 28, 4, w), (0, -200, 4, r), (0, 196, 4, r)]);
}

#[test]
fn a_walk_keeps_its_buffers_in_step() {
    let (long, short) = (vec![0u8; 512], vec![0u8; 9]);
    let listener = heard(|| trace(|trace| _ = trace.walk(&[read(&long), read(&short)])));
    let places = listener.accesses.iter().map(|access| (access.0, access.1, access.2));
    assert!(places.eq([(0, 0, 256), (1, 0, 4), (0, 256, 256), (1, 4, 5)]));
}

#[test]
fn slices_that_a_kernel_describes_are_not_counted_twice() {
    let (described, other) = (vec![0u8; 100], vec![0u8; 7]);
    let listener = heard(|| {
        let visit = Visit::Tables { rows: 1, tables: 1 };
        trace(|trace| trace.visit(visit).assume(vec![vec![read(&described), read(&other)]]));
        trace(|trace| _ = trace.touch(read(&described[10..20])));
    });
    assert!(listener.accesses.iter().map(|access| access.2).eq([10, 7]));
}

#[test]
fn a_chunk_on_another_thread_knows_the_system_that_started_it() {
    let site = Site::new("swim", 0);
    let mut elsewhere = Listener::default();
    let here = heard(|| {
        let (_system, _kernel) = (site.zone(), probe::zone("steer"));
        let chunks = probe::chunks();
        elsewhere = std::thread::spawn(move || heard(|| drop(chunks.zone()))).join().unwrap();
    });
    assert_eq!(here.zones, [Some(Work::System(site)), Some(Work::Named("steer")), None, None]);
    assert_eq!(elsewhere.zones, [Some(Work::Chunk(Some(site))), None]);
}
