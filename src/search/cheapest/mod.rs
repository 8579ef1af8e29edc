//! The strategies for cheapest paths. [`builder`] describes the paths, and [`path`], [`costs`] and [`all_paths`] each ask something
//! about them.

mod all_paths;
mod builder;
mod cost;
mod costs;
mod parts;
mod path;
mod run;

pub use all_paths::{CheapestCells, CheapestCount};
pub use builder::Cheapest;
pub use cost::Cost;
pub(super) use costs::costs_by_cell;
pub use costs::{CheapestCosts, CheapestWithin};
pub use path::{CheapestLeastCost, CheapestPath};
