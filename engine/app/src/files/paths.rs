//! A file names another from its own folder, so that a folder of them can be moved.

use std::path::{Path, PathBuf};

use path_clean::PathClean;

/// The folder that holds the files which are [embedded](crate::Assets::embed) in the program.
const BUILT_IN: &str = "builtin:";

/// The path of an embedded file.
pub fn built_in(name: &str) -> PathBuf {
    Path::new(BUILT_IN).join(name).clean()
}

/// Whether a path is that of an embedded file.
pub fn is_built_in(path: &Path) -> bool {
    path.starts_with(BUILT_IN)
}

/// The one way of writing a path. Links among its folders are followed, since `..` follows them.
pub fn absolute(path: &Path) -> PathBuf {
    let Some(full) = std::path::absolute(path).ok().filter(|_| !is_built_in(path)) else {
        return path.clean();
    };
    let real = || Some(full.parent()?.canonicalize().ok()?.join(full.file_name()?));
    real().unwrap_or_else(|| full.clean())
}

/// The file that `typed` means inside the file `from`. Either kind of slash parts folders.
pub fn locate(from: &Path, typed: &str) -> PathBuf {
    let typed = PathBuf::from(typed.replace('\\', "/"));
    let path = from.parent().filter(|_| !is_built_in(&typed)).unwrap_or(Path::new("")).join(typed);
    let (short, full) = (path.clean(), absolute(&path));
    if absolute(&short) == full { short } else { full }
}

/// What to type in the file `from` to mean `path`.
pub fn spell(from: &Path, path: &Path) -> String {
    let (from, path) = (absolute(from), absolute(path));
    let folder = from.parent().filter(|_| is_built_in(&from) == is_built_in(&path));
    let relative = folder.and_then(|folder| pathdiff::diff_paths(&path, folder));
    relative.unwrap_or(path).to_string_lossy().replace('\\', "/")
}
