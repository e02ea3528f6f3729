//! The summary of a run, as data and as a table.

use std::fmt;

use serde::Serialize;

use crate::Stage;

/// The bar of the dearest system is this many characters long.
const BAR: f32 = 24.0;

/// What one system cost.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The system's name.
    pub name: String,
    /// Where in the frame it runs.
    pub stage: Stage,
    /// The median of its latest [`Series::KEPT`](crate::Series::KEPT) runs, in microseconds.
    pub median_us: f32,
    /// Its longest run, in microseconds.
    pub worst_us: f32,
}

/// Each system's cost, in the order of the frame. It displays as a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Costs(pub Vec<Cost>);

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(|cost| cost.name.chars().count()).fold(6, usize::max);
        // A software driver would dwarf everything else, so bars compare the engine's own work.
        let ours = |cost: &&Cost| cost.stage != Stage::Driver;
        let dearest = self.0.iter().filter(ours).map(|cost| cost.median_us).fold(1.0, f32::max);
        writeln!(f, "stage   {:width$}  median ms   worst ms", "system")?;
        for cost in &self.0 {
            let stage = format!("{:?}", cost.stage).to_lowercase();
            let (median, worst) = (cost.median_us / 1000.0, cost.worst_us / 1000.0);
            let bar =
                if ours(&cost) { (cost.median_us / dearest * BAR).round() as usize } else { 0 };
            let row = format!(
                "{stage:6}  {:width$}  {median:9.3}  {worst:9.3}  {}",
                cost.name,
                "#".repeat(bar)
            );
            writeln!(f, "{}", row.trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::{Profiler, Stage};

    #[test]
    fn the_table_follows_the_frame_and_scales_bars_to_our_own_work() {
        let mut profiler = Profiler::default();
        for (stage, name, micros) in [
            (Stage::Driver, "submit", 90_000),
            (Stage::View, "skin", 500),
            (Stage::Tick, "sweep", 2000),
        ] {
            profiler.record(stage, name, Duration::from_micros(micros));
        }
        let table = "stage   system  median ms   worst ms
tick    sweep       2.000      2.000  ########################
view    skin        0.500      0.500  ######
driver  submit     90.000     90.000
";
        assert_eq!(profiler.costs().to_string(), table);
    }
}
