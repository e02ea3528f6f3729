//! What listens to one thread's probes.
//!
//! Probes first look at a count of the threads that are observed, since a global is cheaper to
//! reach from a library than a thread's own variable.

use std::any::Any;
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Access, Claim, Trace, Visit, Work};

pub(super) static OBSERVED: AtomicUsize = AtomicUsize::new(0);
pub(super) static TRACED: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static ATTACHED: Cell<Option<Box<Trace>>> = const { Cell::new(None) };
}

/// Hears a thread's zones, and if it asks, its accesses.
pub trait Observer: Any + Send {
    /// Whether it wants accesses, which makes traced code many times slower. It must not change.
    fn traces(&self) -> bool {
        false
    }

    /// A zone begins.
    fn enter(&mut self, _work: Work) {}

    /// The innermost zone ends.
    fn leave(&mut self, _work: Work) {}

    /// A query or a kernel goes over some rows.
    fn visit(&mut self, _visit: Visit) {}

    /// Memory is reached.
    fn access(&mut self, _access: Access) {}

    /// The running system says how far its description can be trusted.
    fn claim(&mut self, _claim: Claim) {}
}

/// Gives this thread an observer, in place of any that it had.
pub fn attach(observer: impl Observer) {
    take();
    OBSERVED.fetch_add(1, Relaxed);
    TRACED.fetch_add(observer.traces().into(), Relaxed);
    ATTACHED.set(Some(Box::new(Trace::new(Box::new(observer)))));
}

/// Takes this thread's observer away, and returns it if it is an `O`.
pub fn detach<O: Observer>() -> Option<O> {
    let observer: Box<dyn Any> = take()?;
    observer.downcast().ok().map(|observer| *observer)
}

/// Runs `work` under an observer. Work that it hands to other threads is not observed.
pub fn observe<O: Observer, R>(observer: O, work: impl FnOnce() -> R) -> (O, R) {
    struct Unwinding;
    impl Drop for Unwinding {
        fn drop(&mut self) {
            take();
        }
    }
    attach(observer);
    let _unwinding = Unwinding;
    let result = work();
    (detach().expect("one observer at a time"), result)
}

fn take() -> Option<Box<dyn Observer>> {
    let observer = ATTACHED.take()?.finish();
    OBSERVED.fetch_sub(1, Relaxed);
    TRACED.fetch_sub(observer.traces().into(), Relaxed);
    Some(observer)
}

/// Lends this thread's trace, if it has one. Probes inside `work` find none.
pub(super) fn with_attached(work: impl FnOnce(&mut Trace)) {
    struct Lent(Option<Box<Trace>>);
    impl Drop for Lent {
        fn drop(&mut self) {
            ATTACHED.set(self.0.take());
        }
    }
    if let Some(trace) = &mut Lent(ATTACHED.take()).0 {
        work(trace);
    }
}
