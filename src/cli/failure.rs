//! Why a command did not succeed, and how it then ends.

use std::io;
use std::process::ExitCode;

use super::tell;
use crate::app::NoWindow;
use crate::files::{Fault, Report};

pub enum Failure {
    Input(Report),
    /// The command has said why already.
    Reported,
    Usage(String),
    Output(io::Error),
    Machine(NoWindow),
}

pub type Outcome = Result<(), Failure>;

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Input(report)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Input(fault.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    /// Tells the user, and gives the exit status.
    pub fn explain(self) -> ExitCode {
        match &self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(error) => tell(format!("error: the output cannot be written: {error}")),
            Self::Input(report) => tell(report),
            Self::Usage(message) => tell(format!("error: {message}")),
            Self::Machine(message) => tell(format!("error: {message}")),
            Self::Reported => {}
        }
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}
