//! A level with the files that it names, as it is sent to a client that lacks it.

use serde::{Deserialize, Serialize};

/// Files by their paths from some folder, with the level first.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Parcel {
    /// Each path has `/` between its parts.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Parcel {
    /// The most bytes, once it is packed.
    pub const MOST_BYTES: usize = 4 << 20;
    const MOST_FILES: usize = 64;
    const LONGEST_PATH: usize = 255;

    /// Its bytes, or the limit that it is over.
    pub fn pack(&self) -> Result<Vec<u8>, String> {
        self.check()?;
        let bytes = crate::message::encode(self);
        Self::check_size(bytes.len()).map(|()| bytes)
    }

    /// A parcel within the limits, all of whose paths stay inside their folder.
    pub fn unpack(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |_| "its files are damaged".to_owned();
        Self::check_size(bytes.len())?;
        Self::check_count(postcard::from_bytes(bytes).map_err(damaged)?)?;
        let parcel: Self = postcard::from_bytes(bytes).map_err(damaged)?;
        parcel.check().map(|()| parcel)
    }

    pub(crate) fn check_size(bytes: usize) -> Result<(), String> {
        match bytes {
            ..=Self::MOST_BYTES => Ok(()),
            _ => Err(format!("a level that is sent has at most 4 MiB, and this has {bytes} bytes")),
        }
    }

    fn check_count(files: usize) -> Result<(), String> {
        match files {
            1..=Self::MOST_FILES => Ok(()),
            _ => Err(format!("a level that is sent has 1 to 64 files, and this has {files}")),
        }
    }

    fn check(&self) -> Result<(), String> {
        Self::check_count(self.files.len())?;
        let is_plain = |path: &str| {
            path.len() <= Self::LONGEST_PATH
                && !path.contains(|letter: char| letter.is_control() || "\\:".contains(letter))
                && path.split('/').all(|part| !["", ".", ".."].contains(&part))
        };
        match self.files.iter().find(|(path, _)| !is_plain(path)) {
            Some((path, _)) => Err(format!(
                "the file {:?} cannot be sent: a path has at most 255 bytes, and no colon or backslash",
                crate::text::plain(path, 80)
            )),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_path_that_leaves_its_folder_and_a_parcel_over_a_limit_are_refused() {
        let packed = |files: Vec<(&str, usize)>| {
            let files = files.into_iter().map(|(path, size)| (path.into(), vec![7; size]));
            crate::message::encode(&Parcel { files: files.collect() })
        };
        assert!(Parcel::unpack(&packed(vec![("my levels/é.json", 4_000_000)])).is_ok());
        for path in ["../a", "/etc/a", "a/../../b", "c:/a", "a\\..\\b", ""] {
            assert!(Parcel::unpack(&packed(vec![(path, 1)])).unwrap_err().contains("cannot"));
        }
        assert!(Parcel::unpack(&packed(vec![("a", 1); 65])).unwrap_err().contains("64 files"));
        assert!(Parcel::unpack(&packed(vec![("a", 4 << 20)])).unwrap_err().contains("4 MiB"));
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]
        #[test]
        fn any_bytes_are_refused_or_pack_again(bytes in prop::collection::vec(0..130u8, 0..40)) {
            if let Ok(parcel) = Parcel::unpack(&bytes) {
                prop_assert_eq!(Parcel::unpack(&parcel.pack().unwrap()).unwrap(), parcel);
            }
        }
    }
}
