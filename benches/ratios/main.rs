//! Each public search beside the plain code that a user would write. `cargo bench --bench ratios -- solve` runs the
//! rows whose names hold `solve`.

mod games;
mod grids;
mod routes;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/table.rs"]
mod table;
mod words;

use table::Table;

fn main() {
    let table = Table::begin("");
    words::run(&table);
    games::run(&table);
    grids::run(&table);
    routes::run(&table);
}
