//! What the words of a header or a status suggest.
//!
//! Words are the weakest evidence, and only break ties. They are data: one table for each language,
//! all in force at once, since a file may mix them.

mod headers;
mod ladders;
mod lexicon;
mod name;

pub(crate) use headers::EffortName;
pub(crate) use ladders::Ladder;
pub(crate) use lexicon::Word;
pub(crate) use name::Name;
