//! What is within reach: the fewest steps to each cell, and the connected regions.

mod flood;
mod regions;

pub(crate) use flood::flood;
pub(crate) use regions::{Labels, NO_REGION, label_regions};
