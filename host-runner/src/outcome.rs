//! How a command ends.

/// How a command ended that had nothing wrong with its input.
pub enum Outcome {
    Fine,
    /// Something was denied, or a case failed.
    Refused,
}

impl Outcome {
    pub fn refused_if(refused: bool) -> Self {
        if refused { Self::Refused } else { Self::Fine }
    }
}
