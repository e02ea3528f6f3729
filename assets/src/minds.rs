//! Behaviour trees and scripts. They are typed, not generated.

use crate::Asset;

/// What Hotel's robbers think, and its two set pieces.
pub static HOTEL_MINDS: &[Asset] = &[
    asset!("trees/hotel/robber.json"),
    asset!("trees/hotel/gunman.json"),
    asset!("trees/hotel/bruiser.json"),
    asset!("trees/hotel/prowler.json"),
    asset!("trees/hotel/boss.json"),
    asset!("scripts/painting.json"),
    asset!("scripts/trapped_guest.json"),
];
