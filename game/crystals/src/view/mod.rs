//! Pictures, sound and the HUD. All of it reads the rules' world, which on a client is a copy.

mod hud;
mod things;

use linefill::Error;
use linefill::prelude::*;
use linefill_athlete::view as athlete;
use linefill_shell::Front;

pub fn front() -> Front {
    let mut front = Front::new("Crystals");
    front.summary = "Gather crystals, bank them, and rob the others: bots or friends.";
    front.how_to_play = "Carry crystals to your base. Dash into someone to make them drop theirs, and \
        hook up to the gold ones. Keep out of the sentries' sight. Enter opens the chat.";
    front.logo = Some("builtin:/sprites/ui/crystals.png".into());
    front.music = Some("builtin:/sounds/sport/crystals_music.wav".into());
    (front.is_3d, front.actions) = (true, athlete::actions(true));
    front
}

pub fn set_up(app: &mut App) -> Result<(), Error> {
    athlete::set_up(app, &["take", "bank", "hit", "alert"])?;
    things::set_up(app)?;
    hud::set_up(app)
}
