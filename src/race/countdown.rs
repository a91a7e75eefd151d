//! The original's one way of waiting.

/// Falls by one on each tick that reaches it, and fires on reaching 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Countdown(pub u32);

impl Countdown {
    /// Whether it fired, in which case it has become `then`.
    pub fn tick(&mut self, then: u32) -> bool {
        let fired = self.0 <= 1;
        self.0 = if fired { then } else { self.0 - 1 };
        fired
    }
}
