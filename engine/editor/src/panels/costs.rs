//! The archetypes of the world on show with their memory, and what its systems have cost.

use egui::{Grid, Label, ScrollArea, Ui};
use linefill::App;
use linefill::client::workbench;
use linefill::profile::{Bytes, Costs, Stage};

/// The seconds between readings.
const PERIOD: f64 = 0.5;
const MOST_ROWS: usize = 100;

#[derive(Default)]
pub struct CostsPanel(Option<(f64, Costs)>);

fn table(ui: &mut Ui, titles: [&str; 4], rows: impl Iterator<Item = [String; 4]>) {
    ScrollArea::both().id_salt(titles).auto_shrink(false).show(ui, |ui| {
        Grid::new(titles).spacing([14.0, 2.0]).show(ui, |ui| {
            titles.into_iter().for_each(|title| _ = ui.strong(title));
            ui.end_row();
            for cells in rows.take(MOST_ROWS) {
                cells.into_iter().for_each(|cell| _ = ui.add(Label::new(cell).extend()));
                ui.end_row();
            }
        });
    });
}

impl CostsPanel {
    pub fn show(&mut self, ui: &mut Ui, app: &App) {
        let now = ui.input(|input| input.time);
        self.0.take_if(|it| now >= it.0 + PERIOD);
        let (_, costs) = self.0.get_or_insert_with(|| {
            let mut costs = workbench::costs(app);
            costs.archetypes.retain(|it| it.rows > 0);
            costs.archetypes.sort_by_key(|it| std::cmp::Reverse(it.bytes));
            costs.systems.sort_by(|one, other| other.median_us.total_cmp(&one.median_us));
            (now, costs)
        });
        ui.columns_const(|[left, right]| {
            let bytes = Bytes(costs.archetypes.iter().map(|it| it.bytes).sum());
            left.label(format!("{} archetypes in {bytes}", costs.archetypes.len()));
            let archetypes = costs.archetypes.iter().map(|it| {
                let names =
                    Vec::from_iter(it.components.iter().map(|column| column.name)).join(", ");
                [
                    it.rows.to_string(),
                    Bytes(it.bytes).to_string(),
                    Bytes(it.unused_bytes + it.padding_bytes).to_string(),
                    names,
                ]
            });
            table(left, ["rows", "memory", "wasted", "components"], archetypes);
            right.label(match costs.systems.iter().any(|it| it.stage == Stage::Tick) {
                true => format!("A tick takes {:.0} µs", costs.tick_median_us),
                false => "Play to see what a tick costs".into(),
            });
            let systems = costs.systems.iter().map(|it| {
                [
                    format!("{:.1}", it.median_us),
                    format!("{:.0}", it.worst_us),
                    format!("{:?}", it.stage).to_lowercase(),
                    it.name.clone(),
                ]
            });
            table(right, ["median µs", "worst µs", "in", "system"], systems);
        });
    }
}
