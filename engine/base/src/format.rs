//! The number with which each stored file states its format.

/// Refuses a format unless it is one of those from 1 to the `latest`.
pub fn check_format(found: impl Into<f64>, latest: u32) -> Result<(), String> {
    let found = found.into();
    if (1..=latest).any(|known| found == known.into()) {
        return Ok(());
    }
    let fault = if found > latest.into() { "is newer than" } else { "is unknown to" };
    Err(format!("format {found} {fault} this program, which reads up to format {latest}"))
}

#[cfg(test)]
mod tests {
    use super::check_format;

    #[test]
    fn older_formats_are_read_and_others_refused_by_their_number() {
        assert_eq!([1, 2, 3].map(|found| check_format(found, 3)), [Ok(()), Ok(()), Ok(())]);
        let cause = |found: f64| check_format(found, 3).unwrap_err();
        assert_eq!(cause(4.0), "format 4 is newer than this program, which reads up to format 3");
        assert!(cause(0.0).starts_with("format 0 is unknown"));
        assert!(cause(1.5).starts_with("format 1.5 is unknown"));
    }
}
