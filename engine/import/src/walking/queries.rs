//! Reads tables of starts and goals, and the test cases of Recast's demo.

use std::path::Path;

use glam::Vec3;

use super::number;
use crate::error::{Fault, Place, ensure, fault};
use crate::text::read_lines;
use crate::{ImportError, limits};

const IN_SPACE: &[&str] = &["from_x", "from_y", "from_z", "to_x", "to_y", "to_z"];
const FLAT: &[&str] = &["from_x", "from_y", "to_x", "to_y"];

/// Where a row's coordinates are, if a header has said, and how many fields it then has.
type Columns = Option<(Vec<usize>, usize)>;

/// Reads a start and a goal from each line: six numbers, or with `is_flat` four, whose x and y become x and z.
///
/// A length may follow, and is not used. A header that names `from_x` to `to_z` allows any columns in any
/// order. Recast's `pf` lines are read too. Comments, and titles above the first query, are skipped.
pub fn read_path_queries(path: &Path, is_flat: bool) -> Result<Vec<[Vec3; 2]>, ImportError> {
    let names = if is_flat { FLAT } else { IN_SPACE };
    read_lines(path, limits::GRID_BYTES, |lines| {
        let (mut queries, mut columns) = (Vec::new(), None);
        for (line_number, line) in lines.filter(|line| !is_comment(line.1)) {
            let (fields, place) = (fields(line), format_args!("line {line_number}"));
            let numbers = fields.iter().filter(|field| field.starts_with(is_numeric)).count();
            if fields.iter().any(|field| field.eq_ignore_ascii_case(names[0])) {
                columns = Some((header(&fields, names).at(place)?, fields.len()));
            } else if numbers >= 2 || !queries.is_empty() && fields.iter().any(|it| !it.is_empty())
            {
                queries.push(query(&fields, &columns, names).at(place)?);
            }
        }
        ensure!(!queries.is_empty(), "expected lines of {}, and found none", names.join(" "));
        Ok(queries)
    })
}

/// A row whose first cell is a spreadsheet's error, such as `#N/A` or `#REF!`, is none.
fn is_comment(line: &str) -> bool {
    let first = fields(line).first().copied().unwrap_or_default();
    let is_error =
        first == "#N/A" || first.ends_with(['!', '?']) && !first.contains(char::is_lowercase);
    line.starts_with('#') && !is_error
}

fn is_numeric(first: char) -> bool {
    first.is_ascii_digit() || "+-.".contains(first)
}

/// Beside a semicolon or a tab, a comma parts nothing. So a decimal comma is refused, and not misread.
fn fields(line: &str) -> Vec<&str> {
    let parts = match [';', '\t', ','].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => Vec::from_iter(line.trim_end_matches(mark).split(mark)),
        None => Vec::from_iter(line.split_whitespace()),
    };
    parts.into_iter().map(|part| part.trim().trim_matches('"')).collect()
}

fn header(fields: &[&str], names: &[&str]) -> Result<Vec<usize>, Fault> {
    let find = |name: &&str| fields.iter().position(|field| field.eq_ignore_ascii_case(name));
    ensure!(names != FLAT || find(&"from_z").is_none(), "a flat mesh has no from_z");
    let column = |name| find(name).ok_or_else(|| fault!("expected a column named {name}"));
    names.iter().map(column).collect()
}

fn query(fields: &[&str], columns: &Columns, names: &[&str]) -> Result<[Vec3; 2], Fault> {
    let (count, wanted) = (fields.len(), names.len());
    let picked = match (fields, columns) {
        (["pf", rest @ ..], _) if names == IN_SPACE && matches!(rest.len(), 6 | 8) => {
            rest[..6].into()
        }
        (_, Some((columns, width))) => {
            let fits = count <= *width && columns.iter().all(|&column| column < count);
            ensure!(fits, "expected {width} fields, as the header has, found {count}");
            Vec::from_iter(columns.iter().map(|&column| fields[column]))
        }
        _ => {
            let (fits, names) = ((wanted..=wanted + 1).contains(&count), names.join(" "));
            ensure!(fits, "expected {wanted} numbers ({names}), found {count} fields");
            fields[..wanted].into()
        }
    };
    let numbers = picked.into_iter().map(number).collect::<Result<Vec<_>, _>>()?;
    let end = |half: &[f32]| match *half {
        [x, z] => Vec3::new(x, 0.0, z),
        _ => Vec3::from_slice(half),
    };
    Ok([end(&numbers[..wanted / 2]), end(&numbers[wanted / 2..])])
}
