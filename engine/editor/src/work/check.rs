//! What a level lacks for its game, and what would stop it from loading.

use linefill::client::workbench::files;

use super::{Work, label};
use crate::document::Id;

/// So many are listed, and the rest counted.
const MOST_LISTED: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub about: Option<Id>,
    pub text: String,
}

impl Work {
    /// What the game's own check and the scene know. It is quick enough to follow every edit.
    pub fn findings(&mut self) -> Vec<Finding> {
        let lacks =
            self.project.check.clone().map_or(Vec::new(), |check| check(self.scene.app.world()));
        let mut all = Vec::from_iter(
            lacks.iter().map(|it| Finding { about: None, text: format!("The level {it}") }),
        );
        let faults = self
            .scene
            .faults
            .iter()
            .flat_map(|(&about, all)| all.iter().map(move |text| (about, text)));
        for (about, text) in faults.clone().take(MOST_LISTED) {
            let entry = about.and_then(|id| self.document.contents.entry(id));
            all.push(Finding {
                about,
                text: format!("{}: {text}", entry.map_or("The level", |it| label(it))),
            });
        }
        let rest = faults.count().saturating_sub(MOST_LISTED);
        all.extend((rest > 0).then(|| Finding { about: None, text: format!("and {rest} more") }));
        all
    }

    /// Reads what would be saved as a game does, with its scripts and trees, and tries its bodies.
    pub fn trial_findings(&mut self) -> Vec<Finding> {
        let (contents, app) = (&self.document.contents, &mut self.scene.app);
        let target = contents.target();
        files::stand_in(app.assets(), &contents.files(&target, &self.scene.types, true));
        let read = app.read_level(&target).map(|level| level.refusals(app.world()));
        files::stand_in(app.assets(), &[]);
        match read {
            Ok(refusals) => {
                let finding = |refused: linefill::sim::Refused| Finding {
                    about: refused.name.as_deref().and_then(|name| self.scene.find(name)),
                    text: format!("Physics would leave out {refused}"),
                };
                refusals.into_iter().take(MOST_LISTED).map(finding).collect()
            }
            Err(error) => {
                let cause = error.into_cause();
                let place = cause
                    .strip_prefix("entities[")
                    .and_then(|it| it.split_once(']')?.0.parse().ok());
                let about = place.and_then(|place| contents.entries().nth(place)).map(|it| it.0);
                vec![Finding { about, text: format!("It would not load: {cause}") }]
            }
        }
    }
}
