//! Shaft's one sheet.

mod figures;
mod props;
mod tiles;

use crate::sheet::Sheet;

pub fn sheet() -> Sheet {
    let mut sheet = Sheet::default();
    figures::add(&mut sheet);
    props::add(&mut sheet);
    tiles::add(&mut sheet);
    sheet
}
