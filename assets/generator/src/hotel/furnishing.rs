//! What stands in each room. Doors swing both ways, so nothing fixed is within a leaf of one.

use super::level::Level;
use super::plan::Side::{East, North, South, West};
use crate::props::shapes::round;

const PORTRAIT: &str = "painting_portrait";
const FLOWERS: &str = "painting_flowers";
const SHIP: &str = "painting_ship";
const MOON: &str = "painting_moon";
const WINDOW: &str = "tall_window";
const SCONCE: &str = "sconce";

pub fn furnish(level: &mut Level) {
    entrance(level);
    west_wing(level);
    east_wing(level);
    corridors(level);
    bedrooms(level);
    suite(level);
}

/// A laid table, with chairs that start from some degrees round it.
fn table(level: &mut Level, [x, z]: [f32; 2], chairs: u8, start: f32) {
    level.put("dining_table", [x, z], start).put("bottle", [x + 0.1, z - 0.05], start);
    for chair in 0..chairs {
        let facing = start + 360.0 * f32::from(chair) / f32::from(chairs);
        let way = round(facing / 360.0) * 0.95;
        level.put("dining_chair", [x - way.y, z - way.x], facing);
    }
}

#[rustfmt::skip]
fn entrance(level: &mut Level) {
    level.enter("vestibule").view_from([1.5, 14.0], 205.0).put("chandelier", [0.0, 11.5], 0.0);
    level.line(South, &[("front_door", 0.0), ("palm", -3.1), ("palm", 3.1)]);
    level.line(North, &[(SCONCE, -2.3), (SCONCE, 2.3), ("clock", 3.2)]);
    level.line(East, &[("settee", 11.6), (SHIP, 11.6)]).line(West, &[(PORTRAIT, 12.4), ("trunks", 12.6)]);
    level.put("desk", [-2.5, 9.9], 20.0).put("table_lamp", [-3.1, 10.1], 0.0).put("dining_chair", [-2.8, 8.9], 40.0);
    level.put("rug", [0.0, 11.6], 90.0).put("suitcase", [-2.6, 13.2], 60.0).put("suitcase", [2.4, 9.6], 110.0);

    level.enter("lobby").view_from([2.0, 7.0], 190.0);
    level.put_each("column", &[[-6.2, -6.9], [6.2, -6.9], [-6.2, -2.4], [6.2, -2.4], [-6.2, 2.3], [6.2, 2.3]]);
    level.put("counter", [-5.6, -8.0], 0.0).put("table_lamp", [-4.1, -8.0], 0.0).put("books", [-5.0, -8.0], 20.0);
    level.line(North, &[("pigeonholes", -5.6), (SCONCE, -3.0), (SCONCE, 3.0), ("lift", 5.0), ("palm", 8.2), (MOON, 0.0)]);
    level.line(West, &[(SHIP, -4.6), (SCONCE, -2.6), (SCONCE, -6.6), (SCONCE, 2.0), ("sideboard", -4.6), ("urn", -4.3)]);
    level.line(East, &[("fireplace", -4.6), (PORTRAIT, -7.6), (SCONCE, -2.6), (SCONCE, 2.0), ("urn", -5.2), ("urn", -4.0)]);
    level.line(South, &[("palm", -2.6), ("palm", 2.6), (WINDOW, -6.2), (WINDOW, 6.2), (FLOWERS, -3.9), (PORTRAIT, 3.9)]);
    level.put("rug", [3.9, 3.2], 90.0).put("settee", [3.7, 4.6], 180.0).put("club_chair", [3.9, 1.3], 0.0);
    level.put("coffee_table", [3.8, 3.0], 0.0).put("bottle", [3.6, 3.0], 0.0).put("floor_lamp", [5.2, 4.7], 0.0);
    level.put("rug", [-3.9, 3.2], 90.0).put("settee", [-3.7, 1.5], 0.0).put("club_chair", [-3.9, 4.7], 170.0);
    level.put("coffee_table", [-3.8, 3.1], 0.0).put("urn", [-3.9, 3.1], 0.0);
    level.put("trunks", [4.0, -3.6], 15.0).put("suitcase", [3.0, -2.2], 40.0).put("suitcase", [-3.2, -5.2], 100.0);
    level.put_each("palm", &[[-2.7, -1.0], [2.7, -1.0]]);

    level.enter("gallery").view_from([7.0, -8.0], 325.0).put_each("great_chandelier", &[[0.0, 2.6], [0.0, -4.6]]);
    level.line(North, &[("sunburst", 0.0), (SCONCE, -2.6), (SCONCE, 2.6), (SHIP, -4.8), (MOON, 4.8), ("palm", -8.2), ("palm", 8.2)]);
    level.line(South, &[(WINDOW, -3.6), (WINDOW, 0.0), (WINDOW, 3.6), ("club_chair", -7.6), ("club_chair", 7.6)]);
    level.line(West, &[(SCONCE, -4.6), (PORTRAIT, -2.3), (SCONCE, 0.0), (MOON, 2.3), (SCONCE, 4.6)]);
    level.line(East, &[(SCONCE, -4.6), (FLOWERS, -2.3), (SCONCE, 0.0), (SHIP, 2.3), (SCONCE, 4.6)]);
}

#[rustfmt::skip]
fn west_wing(level: &mut Level) {
    level.enter("dining_room").view_from([-10.0, 6.6], 245.0).put_each("chandelier", &[[-18.8, 3.0], [-13.2, 3.0]]);
    level.line(South, &[(WINDOW, -20.5), (SCONCE, -18.25), (WINDOW, -16.0), (SCONCE, -13.75), (WINDOW, -11.5), ("palm", -22.3)]);
    level.line(West, &[("fireplace", 3.0), (PORTRAIT, 5.6), (FLOWERS, 0.4), ("urn", 2.4), ("urn", 3.6)]);
    level.line(North, &[("sideboard", -17.5), (SHIP, -17.5), (SCONCE, -19.2), (SCONCE, -15.8), ("bottle", -17.9), ("bottle", -17.7), ("pot", -17.1), (MOON, -11.4)]);
    level.line(East, &[("clock", 2.0)]);
    for (at, chairs, start) in [([-13.2, 5.8], 2, 20.0), ([-16.8, 5.9], 4, 45.0), ([-20.3, 5.6], 2, 70.0), ([-12.6, 1.6], 2, 0.0), ([-19.6, 1.7], 4, 30.0)] {
        table(level, at, chairs, start);
    }
    level.put("tipped_table", [-16.2, 2.2], 80.0);

    level.enter("passage").view_from([-10.0, -3.5], 270.0).put_each("enamel_lamp", &[[-20.0, -3.5], [-13.0, -3.5]]);
    level.line(East, &[("shelves", -3.5)]).line(South, &[("barrel", -16.6), ("box", -17.5), ("sack", -11.6)]);

    level.enter("kitchen").view_from([-14.2, -6.0], 225.0).put_each("enamel_lamp", &[[-20.3, -12.2], [-15.7, -12.2], [-20.3, -7.8], [-15.7, -7.8]]);
    level.line(North, &[("range", -19.4), ("range", -16.6), ("icebox", -14.2), ("pot", -19.9), ("pot", -16.1), ("pot", -17.2)]);
    level.line(West, &[("worktop", -7.4), ("shelves", -10.2), ("pot", -7.0), ("bottle", -8.1), (WINDOW, -12.8)]);
    level.line(South, &[("shelves", -15.4), ("barrel", -20.6)]).line(East, &[("shelves", -9.8)]);
    level.put("worktop", [-18.0, -8.6], 0.0).put("worktop", [-18.0, -11.6], 0.0).put("barrel", [-21.9, -14.0], 0.0);
    level.put_each("pot", &[[-18.8, -8.6], [-17.2, -11.5]]).put_each("bottle", &[[-17.6, -8.5], [-17.35, -8.7], [-18.6, -11.7]]);
    level.put("stool", [-20.1, -9.6], 10.0).put("sack", [-15.0, -13.4], 30.0);

    level.enter("pantry").view_from([-11.2, -5.9], 180.0).put_each("enamel_lamp", &[[-11.0, -12.0], [-11.0, -7.8]]);
    level.line(East, &[("shelves", -8.0), ("shelves", -12.4), ("barrel", -10.2)]).line(West, &[("crate", -9.8), ("box", -9.8)]);
    level.line(North, &[("barrel", -12.3), ("barrel", -11.5), ("sack", -10.6), ("box", -9.9)]);

    level.enter("back_stairs").view_from([-24.5, -2.6], 180.0).line(West, &[(SCONCE, -3.4)]);
    level.enter("stairhead").view_from([-24.5, -12.2], 0.0).put_each("enamel_lamp", &[[-24.5, -11.3], [-24.5, -8.0]]);
    level.line(South, &[(WINDOW, -24.5)]);
}

#[rustfmt::skip]
fn east_wing(level: &mut Level) {
    level.enter("bar").view_from([10.0, 6.8], 120.0).put_each("bowl", &[[13.2, 4.4], [18.8, 4.4], [13.2, -0.4], [18.8, -0.4]]);
    level.line(North, &[("back_bar", 16.2), (SCONCE, 13.6), (SCONCE, 18.8)]).put("counter", [16.2, -1.7], 0.0);
    level.put_each("bottle", &[[14.8, -1.7], [15.1, -1.8], [16.4, -1.65], [17.5, -1.7]]).put_each("stool", &[[14.9, -0.9], [16.2, -0.8], [17.4, -0.9]]);
    level.line(South, &[(WINDOW, 12.0), (WINDOW, 20.0), ("settee", 16.0), (MOON, 16.0), (SCONCE, 14.3), (SCONCE, 17.7), ("palm", 22.3)]);
    level.line(East, &[("piano", 4.8), (PORTRAIT, 2.4), (SHIP, -0.4), (SCONCE, 1.2), ("radio", 4.5)]).line(West, &[(FLOWERS, 2.0)]);
    level.put("billiards", [18.6, 3.6], 0.0).put("tipped_table", [13.4, 4.4], 280.0).put("stool", [21.6, 4.8], 0.0);
    level.put("club_chair", [20.9, 0.4], 290.0);
    table(level, [12.8, 1.0], 2, 30.0);

    level.enter("office").view_from([10.0, -5.2], 110.0).put_each("bowl", &[[12.5, -7.0], [19.0, -7.0]]);
    level.line(West, &[("bookcase", -8.6), ("bookcase", -7.55), ("clock", -6.4)]).line(East, &[(WINDOW, -7.0)]);
    level.line(South, &[("sideboard", 16.2), (SHIP, 16.2), ("books", 15.8), ("radio", 16.6)]).line(North, &[(PORTRAIT, 11.6), (SCONCE, 18.6)]);
    level.put("desk", [12.2, -7.6], 0.0).put("table_lamp", [11.6, -7.6], 0.0).put("dining_chair", [12.2, -8.5], 0.0);
    level.put("desk", [18.6, -7.0], 90.0).put("books", [18.6, -6.6], 30.0).put("dining_chair", [19.5, -7.1], 250.0);
    level.put("vault_door", [13.95, -8.7], 80.0).put("sack", [17.3, -9.2], 0.0);

    level.enter("strongroom").view_from([15.0, -10.8], 165.0).put_each("enamel_lamp", &[[13.0, -12.8], [20.0, -12.8], [13.0, -17.2], [20.0, -17.2]]);
    level.line(North, &[("deposit_boxes", 11.6), ("deposit_boxes", 14.05), ("deposit_boxes", 18.95), ("deposit_boxes", 21.4), (SCONCE, 16.5)]);
    level.line(West, &[("deposit_boxes", -12.4), ("deposit_boxes", -14.85)]).line(East, &[("deposit_boxes", -14.0), ("deposit_boxes", -16.45)]);
    level.put("deposit_boxes", [18.6, -13.6], 90.0).put("bullion", [13.6, -13.6], 10.0).put("bullion", [16.2, -15.4], 0.0);
    level.put("crate", [13.2, -17.0], 25.0).put("crate", [20.0, -17.0], 0.0).put("pedestal", [16.5, -18.9], 0.0);
    level.put_each("sack", &[[14.8, -12.2], [17.6, -17.6], [11.6, -17.8], [18.6, -11.0]]).put("box", [20.0, -17.0], 30.0);
}

#[rustfmt::skip]
fn corridors(level: &mut Level) {
    level.enter("west_corridor").view_from([-4.8, -11.5], 270.0).put_each("bowl", &[[-20.0, -11.5], [-12.5, -11.5], [-7.0, -11.5]]);
    level.line(South, &[(SCONCE, -21.5), (SHIP, -19.5), (SCONCE, -17.5), (FLOWERS, -12.0), (SCONCE, -10.0), (MOON, -7.8), ("trunks", -10.0), ("suitcase", -5.6)]);
    // The robbers have blocked the corridor, so the way on is through the first two rooms.
    level.put("wardrobe", [-15.6, -12.15], 270.0).put("wardrobe", [-15.5, -10.82], 90.0).put("trunks", [-16.4, -11.2], 80.0);
    level.put("trunks", [-14.7, -11.9], 100.0).put("dining_chair", [-17.1, -12.3], 50.0).put("suitcase", [-16.4, -11.2], 70.0);

    level.enter("landing").view_from([2.9, -10.9], 210.0).put("bowl", [0.0, -12.2], 0.0).put("bowl", [0.0, -16.8], 0.0);
    level.line(North, &[(WINDOW, -1.9), (WINDOW, 1.9), ("palm", -3.3), ("palm", 3.3), ("clock", 0.0)]);
    level.line(East, &[("lift", -15.6), (SCONCE, -13.7)]).line(West, &[(PORTRAIT, -17.2), (SCONCE, -13.35)]);
    level.put("settee", [0.0, -14.2], 180.0).put("coffee_table", [0.0, -15.8], 0.0).put("urn", [0.1, -15.8], 0.0);
    level.put("club_chair", [-1.4, -17.3], 25.0).put("floor_lamp", [1.5, -14.2], 0.0);

    level.enter("east_corridor").view_from([4.6, -11.2], 98.0).put_each("bowl", &[[7.5, -11.5], [14.5, -11.5], [21.0, -11.5]]);
    level.line(North, &[("barricade", 7.5), (SCONCE, 9.6), (PORTRAIT, 14.6), (SCONCE, 16.6), (FLOWERS, 18.8), ("trunks", 17.6)]);
    level.line(South, &[(MOON, 7.5), (SCONCE, 12.0), (SHIP, 16.6), ("trunks", 14.2), ("suitcase", 10.2)]).line(East, &[(WINDOW, -11.5)]);

    level.enter("south_corridor").view_from([21.5, -9.6], 0.0).put("bowl", [21.5, -6.0], 0.0);
    level.line(West, &[(SHIP, -6.0), (SCONCE, -3.6)]).line(East, &[("nightstand", -6.0), ("urn", -6.0), (PORTRAIT, -8.0), (FLOWERS, -4.2)]);
}

#[rustfmt::skip]
fn bedrooms(level: &mut Level) {
    for (name, middle, painting) in [("room_1", -19.5, MOON), ("room_2", -13.0, SHIP), ("room_3", -7.0, FLOWERS), ("room_5", 13.0, MOON), ("room_6", 19.5, SHIP)] {
        level.enter(name).view_from([middle + 1.4, -13.7], 205.0).put("bowl", [middle, -15.6], 0.0);
        level.line(North, &[(WINDOW, middle + 1.55), ("bed", middle - 1.1), (painting, middle - 1.1), ("nightstand", middle + 0.15), ("table_lamp", middle + 0.15)]);
        level.put("suitcase", [middle + 0.6, -17.2], middle * 20.0);
    }
    level.enter("room_1").line(West, &[("wardrobe", -14.6)]).put("club_chair", [-17.1, -17.6], 320.0);
    level.enter("room_2").line(East, &[("wardrobe", -17.0)]);
    level.enter("room_3").line(East, &[("desk", -17.4), ("radio", -17.0)]).put("dining_chair", [-5.3, -17.6], 80.0);
    level.enter("room_5").line(West, &[("sideboard", -15.2), ("urn", -15.0)]).put("club_chair", [15.0, -17.6], 320.0);
    level.enter("room_6").line(East, &[("wardrobe", -16.8)]).line(South, &[("sideboard", 18.4), ("bottle", 18.2), ("books", 18.8)]);
}

#[rustfmt::skip]
fn suite(level: &mut Level) {
    level.enter("salon").view_from([22.0, -0.8], 300.0).put_each("bowl", &[[13.2, 3.0], [18.8, 3.0]]);
    level.line(South, &[(WINDOW, 11.6), (SCONCE, 13.8), (WINDOW, 16.0), (SCONCE, 18.2), (WINDOW, 20.4), ("palm", 22.3), ("palm", 9.7)]);
    level.line(West, &[("fireplace", 3.0), ("urn", 2.4), ("urn", 3.6), (PORTRAIT, 0.8), (FLOWERS, 5.2)]);
    level.line(East, &[("piano", 3.6), (MOON, 5.9), (SCONCE, 1.6), ("bottle", 3.3)]).line(North, &[("sideboard", 14.2), (SHIP, 14.2), ("table_lamp", 13.7), ("radio", 14.6)]);
    level.put("settee", [13.6, 3.0], 270.0).put("coffee_table", [11.9, 3.0], 90.0).put("books", [11.9, 3.2], 10.0);
    level.put("club_chair", [11.8, 5.4], 170.0).put("floor_lamp", [13.7, 4.5], 0.0).put("tipped_table", [17.2, 2.0], 60.0);
    table(level, [18.8, 5.2], 4, 40.0);

    level.enter("study").view_from([18.4, -2.8], 230.0).put_each("bowl", &[[12.3, -6.0], [16.7, -6.0]]);
    level.line(North, &[("bookcase", 10.0), ("bookcase", 11.02), ("bookcase", 12.04), (PORTRAIT, 14.5), (SCONCE, 13.3), (SCONCE, 15.7), ("bookcase", 16.96), ("bookcase", 17.98), ("bookcase", 19.0)]);
    level.line(West, &[("fireplace", -6.2), ("urn", -6.7)]).line(East, &[("sideboard", -6.2), (SHIP, -6.2), ("bottle", -6.0), ("bottle", -6.5)]).line(South, &[(MOON, 14.2), ("clock", 15.6)]);
    level.put("desk", [14.5, -8.0], 0.0).put("table_lamp", [13.85, -8.05], 0.0).put("dining_chair", [14.5, -8.9], 0.0);
    level.put("club_chair", [12.0, -5.6], 260.0).put("settee", [16.2, -5.0], 180.0);
}
