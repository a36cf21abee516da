//! Next steps whose words depend on the front end: a flag in one is a button in another.

use crate::Part;

/// How a front end tells its user to take a step. The words complete "To do this, ...".
pub type Wording = fn(&Advice) -> String;

pub enum Advice {
    /// Have the program itself checked.
    CheckProgram,
    /// Run the program on a telling game, and have both its answers diagnosed.
    TellingGame,
    CheckOnly(Part),
    /// Supply the draws apart from the boards.
    GiveDraws,
    GiveSize(String),
    /// Say which numbers in the output are the answers.
    PointAtAnswers,
    /// Play games that real inputs never hold.
    BeStrict,
    SaveGame,
    /// Add the failing game and its boards to the report.
    ShowDetails,
    /// Search for edits that mend the program.
    Suggest,
    AllowMoreTime,
    /// Provide a file that the program opens.
    SupplyFile,
    /// Provide a module that the program imports.
    SupplyModule,
    /// Go on checking a program that tries to reach the puzzle's site.
    RunAnyway,
}
