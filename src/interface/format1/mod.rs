//! Migrates `interfaces.txt`, the learned interfaces of format 1, to an archive.
//!
//! The text file is never changed, so an older typedbg can still use it.

mod records;
mod types;

use std::{fs, io};

use self::records::Converter;
use super::archive::{Archive, check_format_version};
use super::data_directory::{DataDirectory, compute_fingerprint, replace_file};
use super::error::InterfaceError;

/// Returns the archive for the file of format 1 in `data`, or `None` if there is no such file.
pub(super) fn open_migrated(data: &DataDirectory) -> Result<Option<Archive>, InterfaceError> {
    let path = data.get_format_1_path();
    let create_error = |error| InterfaceError::create_unreadable(&path, error);
    let metadata = match fs::metadata(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        result => result.map_err(create_error)?,
    };
    let (bundle, cache_path) = (Archive::get_bundle(), data.get_migrated_path());
    let inputs =
        (metadata.len(), metadata.modified().ok(), bundle.get_summary().fingerprint.as_str());
    let fingerprint = compute_fingerprint(inputs);
    if let Ok(Some(cached)) = Archive::open(&cache_path)
        && cached.get_summary().fingerprint == fingerprint
    {
        return Ok(Some(cached));
    }

    let text = fs::read_to_string(&path).map_err(create_error)?;
    check_format_version(&path, text.as_bytes(), 1)?;
    let records = text.lines().skip(1).map(|line| line.split_once('\t')).collect::<Option<_>>();
    let records =
        records.ok_or_else(|| InterfaceError::create_unreadable(&path, "it is damaged"))?;
    let mut contents = Converter { records, bundle: &bundle }.convert_records();
    contents.summary.fingerprint = fingerprint;
    let bytes = contents.encode();
    // In a read-only directory, each run converts the file again.
    replace_file(&cache_path, &bytes).ok();
    Ok(Some(Archive::from_bytes(bytes)))
}
