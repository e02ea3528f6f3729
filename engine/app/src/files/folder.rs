//! Finds a game's files, both while it is being written and once it has been shipped.

use std::path::{Path, PathBuf};

const NAME: &str = "assets";

/// The game's `assets` folder as a [`PathBuf`], whatever folder the game was started in.
///
/// It is the one beside the program. If there is none, as under `cargo run`, it is the nearest in the
/// package above the source file that asks. With neither it is the first, so that the error of a load
/// says where the file belongs.
#[macro_export]
macro_rules! asset_folder {
    () => {
        $crate::find_asset_folder(
            &::std::env::current_exe().unwrap_or_default(),
            ::std::env!("CARGO_MANIFEST_DIR").as_ref(),
            ::std::file!().as_ref(),
        )
    };
}

#[doc(hidden)]
pub fn find_asset_folder(program: &Path, package: &Path, source: &Path) -> PathBuf {
    let shipped = program.with_file_name(NAME);
    if shipped.is_dir() {
        return shipped;
    }
    // Cargo names a source file from the root of its workspace, which is the package or above it.
    let source = package.ancestors().map(|root| root.join(source)).find(|file| file.is_file());
    let above = source.iter().flat_map(|file| file.ancestors().skip(1));
    let in_package = above.take_while(|folder| folder.starts_with(package));
    in_package.map(|folder| folder.join(NAME)).find(|folder| folder.is_dir()).unwrap_or(shipped)
}
