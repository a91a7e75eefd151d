//! Writes files on a thread of its own, in order, so that a slow disk never stalls a frame.

use std::sync::mpsc::{self, Sender};

use bevy::prelude::*;

use crate::app::overlay::Notices;
use crate::files::Fault;

type Job = Box<dyn FnOnce() -> Result<(), Fault> + Send>;

#[derive(Resource)]
pub struct Scribe(Sender<Job>);

impl Scribe {
    pub fn new(notices: Notices) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let mut last_fault = None;
            for fault in jobs.into_iter().filter_map(|job| job().err()) {
                // A game is saved every few seconds, and a full disk need only be mentioned once.
                if last_fault.replace(fault.clone()).as_ref() != Some(&fault) {
                    notices.report(fault);
                }
            }
        });
        Self(sender)
    }

    pub fn write(&self, job: impl FnOnce() -> Result<(), Fault> + Send + 'static) {
        _ = self.0.send(Box::new(job));
    }

    /// Waits until all that it was given is done.
    pub fn finish(&self) {
        let (done, wait) = mpsc::channel();
        self.write(move || {
            _ = done.send(());
            Ok(())
        });
        _ = wait.recv();
    }
}
