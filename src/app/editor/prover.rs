//! "Can it be won?": the autopilot, on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Mutex, MutexGuard};

use crate::game::Keys;
use crate::game::autopilot::{self, RoundResult};
use crate::pack::Rulebook;
use crate::race::Start;

#[derive(Default)]
pub struct Findings {
    pub rounds: Vec<RoundResult>,
    /// Once it has finished.
    pub keys: Option<Keys>,
}

/// Dropping it cancels the search.
pub struct Prover {
    pub rulebook: Arc<Rulebook>,
    findings: Arc<Mutex<Findings>>,
    cancelled: Arc<AtomicBool>,
}

impl Prover {
    pub fn start(rulebook: Arc<Rulebook>) -> Self {
        let prover = Self { rulebook: rulebook.clone(), findings: Arc::default(), cancelled: Arc::default() };
        let (findings, cancelled) = (prover.findings.clone(), prover.cancelled.clone());
        std::thread::spawn(move || {
            let rounds = rulebook.table().len() as u32;
            let flight = autopilot::fly(&rulebook, Start::default(), rounds, &cancelled, |round| {
                findings.lock().rounds.push(round.clone())
            });
            findings.lock().keys = Some(flight.keys);
        });
        prover
    }

    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock()
    }
}

impl Drop for Prover {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
