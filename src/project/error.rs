//! Locations in manifests, and the errors that are reported at them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::source::Source;

/// A manifest, or a part of one, that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{}:{line}: {message}", path.display())]
pub struct ManifestError {
    pub path: PathBuf,
    /// The line number, from 1.
    pub line: u32,
    pub message: String,
}

/// A line of a manifest.
#[derive(Clone, Debug)]
pub(super) struct Location {
    pub path: Arc<Path>,
    pub line: u32,
}

impl Location {
    /// Returns the location of the first line of `path`.
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), line: 1 }
    }

    pub fn with_line(&self, line: u32) -> Self {
        Self { path: self.path.clone(), line }
    }

    pub fn get_directory(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn make_error(&self, message: impl Into<String>) -> ManifestError {
        ManifestError { path: self.path.to_path_buf(), line: self.line, message: message.into() }
    }
}

/// Reads manifests, and records their paths and their errors.
#[derive(Debug, Default)]
pub(super) struct ManifestReader {
    pub input_paths: Vec<PathBuf>,
    pub errors: Vec<ManifestError>,
}

impl ManifestReader {
    /// Reads `path`. A failure is reported at `referrer`, the line that names the file.
    pub fn read_file(&mut self, path: &Path, referrer: &Location) -> Result<Source, ManifestError> {
        self.input_paths.push(path.to_owned());
        Source::read_regular_file(path).map_err(|error| {
            referrer.make_error(format!("cannot read {}: {error}", path.display()))
        })
    }

    /// Returns the value of `result`, or records its error.
    pub fn report<T>(&mut self, result: Result<T, ManifestError>) -> Option<T> {
        result.map_err(|error| self.add_error(error)).ok()
    }

    pub fn add_error(&mut self, error: ManifestError) {
        if self.errors.len() < MAX_ERROR_COUNT && !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }
}

/// Maximum number of errors that are reported for the manifests of one project.
const MAX_ERROR_COUNT: usize = 20;
/// Maximum nesting depth of sections, YAML collections, parentheses and included manifests.
pub(super) const MAX_DEPTH: usize = 64;
