//! Stops a script that runs away with time or memory, which Rhai's own limits do not bound.
//!
//! The clock and the allocator are read only in order to abort, so a script that ends is deterministic.

use std::alloc::System;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::files::MB;

#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

/// What one call may allocate.
const MOST_GROWTH: usize = 96 * MB as usize;
/// Scripts may take this long for each tick, and run up this much debt beyond it.
const ALLOWANCE: Duration = Duration::from_millis(20);
const MOST_DEBT: Duration = Duration::from_millis(500);
/// A longer gap between two looks at the clock is the machine's doing, as when it sleeps.
const LONGEST_GAP: Duration = Duration::from_millis(150);
const OPERATIONS_PER_LOOK: u64 = 8;
/// Rhai compares, prints and drops nested values by recursion. The time limit bounds how deep they get, and this is room for that.
const STACK_NEEDED: usize = 96 * MB as usize;

/// Of the whole process.
pub fn bytes_allocated() -> usize {
    ALLOCATOR.allocated()
}

/// Calling this further out as well saves making a stack for each call of a script.
pub fn with_deep_stack<T>(run: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_NEEDED, STACK_NEEDED + 32 * MB as usize, run)
}

pub struct Guard {
    allocated_before: AtomicUsize,
    operations: AtomicU64,
    /// When the clock was last read, and the debt then.
    clock: Mutex<(Instant, Duration)>,
}

impl Guard {
    pub fn new() -> Self {
        Self { allocated_before: 0.into(), operations: 0.into(), clock: Mutex::new((Instant::now(), Duration::ZERO)) }
    }

    pub fn end_tick(&self) {
        let debt = &mut self.clock.lock().1;
        *debt = debt.saturating_sub(ALLOWANCE);
    }

    pub fn begin_call(&self) {
        self.allocated_before.store(bytes_allocated(), Relaxed);
        self.operations.store(0, Relaxed);
        self.clock.lock().0 = Instant::now();
    }

    /// A measure of how much the last call could have added to its state.
    pub fn work_done(&self) -> usize {
        self.operations.load(Relaxed) as usize * 16 + self.growth()
    }

    fn growth(&self) -> usize {
        bytes_allocated().saturating_sub(self.allocated_before.load(Relaxed))
    }

    /// Why the script must stop, if it must.
    pub fn poll(&self, operations: u64) -> Option<&'static str> {
        if self.growth() > MOST_GROWTH {
            return Some("the script takes too much memory");
        }
        if !operations.is_multiple_of(OPERATIONS_PER_LOOK) {
            return None;
        }
        self.operations.store(operations, Relaxed);
        let (last, debt) = &mut *self.clock.lock();
        let now = Instant::now();
        *debt += (now - std::mem::replace(last, now)).min(LONGEST_GAP);
        (*debt > MOST_DEBT).then_some("the script takes too long")
    }
}
