//! The sizes and shapes of the data caches, from the CPU or as a user types them.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::Bytes;

const MOST_LEVELS: usize = 4;
const MOST_WAYS: usize = 1024;
/// The model keeps eight bytes for each line of a level.
const MOST_LINES: usize = 1 << 25;

/// One level of cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CacheLevel {
    /// How much it holds.
    pub bytes: usize,
    /// How many lines a set holds.
    pub ways: usize,
}

/// The data caches that one core sees.
///
/// They are typed as each level's size and ways, and then if it is not 64 bytes, a line's size:
/// `32K:8,1M:16,36M:12` or `64K:4,4M:8/128`. Ways are 8 if not given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Caches {
    line: usize,
    levels: Vec<CacheLevel>,
}

impl Caches {
    /// What the CPU says of itself, or `None` if it says nothing that makes sense.
    pub fn detect() -> Option<Self> {
        cfg_select! {
            target_arch = "x86_64" => {
                use raw_cpuid::CacheType::{Data, Unified};
                let all = raw_cpuid::CpuId::new().get_cache_parameters()?;
                let mut all: Vec<_> = all.filter(|it| matches!(it.cache_type(), Data | Unified)).collect();
                all.sort_by_key(|cache| cache.level());
                let level = |cache: &raw_cpuid::CacheParameter| {
                    let set = cache.associativity() * cache.coherency_line_size();
                    let bytes = set * cache.physical_line_partitions() * cache.sets();
                    CacheLevel { bytes, ways: cache.associativity() }
                };
                Self::new(all.first()?.coherency_line_size(), all.iter().map(level).collect()).ok()
            }
            _ => None,
        }
    }

    fn new(line: usize, levels: Vec<CacheLevel>) -> Result<Self, String> {
        if !line.is_power_of_two() || !(8..=4096).contains(&line) {
            return Err("a line's size is a power of two from 8 to 4096 bytes".into());
        }
        if levels.len() > MOST_LEVELS {
            return Err(format!("there are at most {MOST_LEVELS} levels"));
        }
        for (number, &CacheLevel { bytes, ways }) in (1..).zip(&levels) {
            if !(1..=MOST_WAYS).contains(&ways) {
                return Err(format!("L{number} needs from 1 to {MOST_WAYS} ways"));
            }
            if bytes < ways * line || bytes / line > MOST_LINES {
                let (least, most) =
                    (Bytes((ways * line) as u64), Bytes((MOST_LINES * line) as u64));
                return Err(format!(
                    "L{number} needs from {least}, which is one set, to {most}; a size with no K or M is in bytes"
                ));
            }
        }
        Ok(Self { line, levels })
    }

    /// The bytes in a line.
    pub fn line(&self) -> usize {
        self.line
    }

    /// From the first level to the last. There is at least one.
    pub fn levels(&self) -> &[CacheLevel] {
        &self.levels
    }

    /// The bytes that the largest level holds.
    pub fn largest(&self) -> usize {
        self.levels.iter().map(|level| level.bytes).max().unwrap_or(0)
    }

    /// The first level that could hold this many bytes, as `L1`, `L2` and so on, or else `RAM`.
    pub fn fits(&self, bytes: u64) -> &'static str {
        let level = self.levels.iter().position(|level| bytes <= level.bytes as u64);
        level.map_or("RAM", |level| ["L1", "L2", "L3", "L4"][level])
    }
}

impl FromStr for Caches {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = |text: &str| text.parse().map(|Bytes(bytes)| bytes as usize);
        let level = |text: &str| {
            let (bytes, ways) = text.split_once(':').unwrap_or((text, "8"));
            let ways = ways
                .trim()
                .parse()
                .map_err(|_| format!("expected a number of ways, found {ways:?}"))?;
            Ok(CacheLevel { bytes: size(bytes)?, ways })
        };
        let (levels, line) = text.split_once('/').unwrap_or((text, "64"));
        let levels: Result<_, String> = levels.split(',').map(level).collect();
        (levels.and_then(|levels| Self::new(size(line)?, levels)))
            .map_err(|cause| format!("{cause}; caches are typed as in 32K:8,1M:16,36M:12"))
    }
}

impl fmt::Display for Caches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, CacheLevel { bytes, ways }) in (1..).zip(&self.levels) {
            write!(f, "L{number} {} {ways}-way, ", Bytes(*bytes as u64))?;
        }
        write!(f, "{}-byte lines", self.line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn caches_are_read_as_people_type_them() {
        for text in ["32K:8,1.5M:12", "32 KiB, 1536kb : 12 / 64", "32768:8,1.5MiB:12/64B"] {
            let caches: Caches = text.parse().unwrap();
            assert_eq!(caches.to_string(), "L1 32 KiB 8-way, L2 1.5 MiB 12-way, 64-byte lines");
            assert_eq!(
                [32_768, 32_769, 1 << 21].map(|bytes| caches.fits(bytes)),
                ["L1", "L2", "RAM"]
            );
        }
        for text in
            ["", "32", "32K:0", "32K:x", "32K,", "32K/48", "9G", "1K,2K,3K,4K,5K", "-1K", "NaN"]
        {
            assert!(text.parse::<Caches>().is_err(), "{text}");
        }
    }

    #[test]
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    fn the_first_level_is_the_one_that_linux_lists() {
        let listed = |name| {
            std::fs::read_to_string(format!("/sys/devices/system/cpu/cpu0/cache/index0/{name}"))
        };
        let (Ok(size), Ok(ways)) = (listed("size"), listed("ways_of_associativity")) else {
            return eprintln!("this system lists no caches to compare with");
        };
        let listed: Caches = format!("{size}:{ways}").parse().unwrap();
        assert_eq!(Caches::detect().unwrap().levels[0], listed.levels[0]);
    }
}
