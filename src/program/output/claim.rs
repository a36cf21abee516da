//! How strong the case is that some place in a program's output holds a part's answer.
//!
//! Two things count: how the number is presented, and how well it fits the games. What a program
//! presents as its answer outranks a right number that it only mentions, or a wrong program with a
//! good log would pass.

/// From the least like an answer up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Always the same placeholder: 0, a negative number or `NaN`.
    Blank,
    /// It changes with the game, and is the size of a sum.
    Small,
    /// It changes with the game, and is the size of a score.
    Large,
    /// It is always some board's score at some turn.
    Score,
    /// It always has one of this part's factors, or is a close rival's score.
    Near,
    /// It is sometimes right, or is what a known mistake gives.
    Explained,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presented {
    /// As the other part's answer.
    Mislabelled,
    InLog,
    InPassing,
    /// Just as the other part's answer is.
    AsTwin,
    /// As an answer or a score.
    Announced,
    /// As this part's answer.
    Labelled,
}

#[derive(Clone, Copy)]
pub struct Claim {
    pub presented: Presented,
    pub fit: Fit,
}

impl Claim {
    /// 0 is no claim. Up to [`Claim::WEAK`], a number is an answer only if nothing else is.
    pub fn weight(self) -> u32 {
        use {Fit::*, Presented::*};
        match (self.presented, self.fit) {
            (Labelled, fit) if fit >= Large => 8,
            (Announced, fit) if fit >= Large => 7,
            (AsTwin, fit) if fit >= Large => 6,
            (InPassing, Score | Near | Explained | Right) | (Mislabelled, Right) => 5,
            (Labelled, _) | (AsTwin, Blank) => 4,
            (InLog, Near | Explained | Right) => 3,
            (InPassing, Large) | (Announced, Small) => 2,
            (Mislabelled, _) => 0,
            _ => 1,
        }
    }

    pub const WEAK: u32 = 2;
}
