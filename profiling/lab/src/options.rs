//! The lab's flags. Each is checked as it is read, so a wrong one is refused before any work.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use linefill_profile::{Bytes, Caches};

use crate::experiments::ALL;

/// What to run, and where its results go.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "lab")]
pub struct Options {
    /// The experiments to run [default: all]
    #[arg(value_name = "EXPERIMENT", value_parser = PossibleValuesParser::new(ALL.iter().map(|it| it.name)))]
    pub(crate) experiments: Vec<String>,
    /// Name the experiments, and run none
    #[arg(long)]
    pub(crate) list: bool,
    /// The folder for index.html, results.json and results.csv
    #[arg(long, value_name = "DIR", default_value = "lab-results")]
    pub(crate) out: PathBuf,
    /// Sizes of data to try, as in 16K,1M,64M [default: from 4K to twice the last cache]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = size)]
    pub(crate) sizes: Vec<usize>,
    /// Bytes between loads in `stride`, as in 4,64,4K [default: from 4 to 4K]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = stride)]
    pub(crate) strides: Vec<usize>,
    /// The caches to model and mark, as in 32K:8,1M:16,36M:12 [default: this CPU's]
    #[arg(long, value_name = "SIZE:WAYS,..")]
    pub(crate) cache: Option<Caches>,
    /// The most boxes in `pairs`
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = count(10..=1_000_000))]
    pub(crate) boxes: usize,
    /// The most threads in `threads` [default: twice the cores]
    #[arg(long, value_name = "N", value_parser = count(1..=256))]
    pub(crate) threads: Option<usize>,
    /// The time for all the experiments; steps that would not fit are left out
    #[arg(long, value_name = "N", default_value_t = 160, value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub(crate) seconds: u64,
}

fn count(range: RangeInclusive<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

fn bytes(text: &str, range: RangeInclusive<u64>) -> Result<usize, String> {
    let Bytes(bytes) = text.parse()?;
    let (least, most) = (Bytes(*range.start()), Bytes(*range.end()));
    match range.contains(&bytes) {
        true => Ok(bytes as usize),
        false => Err(format!("expected from {least} to {most}; with no K or M it is in bytes")),
    }
}

fn size(text: &str) -> Result<usize, String> {
    bytes(text, 4 << 10..=1 << 30)
}

fn stride(text: &str) -> Result<usize, String> {
    match bytes(text, 4..=1 << 20)? {
        stride if stride % 4 == 0 => Ok(stride),
        _ => Err("expected a multiple of 4, since each load takes four bytes".into()),
    }
}
