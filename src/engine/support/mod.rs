//! Data structures that several engines share.

#[cfg(feature = "routes")]
mod count_mode;
mod count_range;
mod lists;
mod memo;
mod meter;
mod path_count;
mod path_stack;
mod table;
mod uncross;

#[cfg(feature = "routes")]
pub(crate) use count_mode::CountMode;
pub(crate) use count_range::CountRange;
pub(crate) use lists::Lists;
#[cfg(feature = "routes")]
pub(crate) use lists::{Node, UNREACHED};
pub(crate) use memo::{Buckets, Memo};
pub use meter::Progress;
pub(crate) use meter::{BudgetLimits, Meter};
pub use path_count::PathCount;
pub(crate) use path_stack::PathStack;
pub(crate) use table::reserve;
pub(crate) use uncross::uncross;
