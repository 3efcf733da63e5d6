//! The paths of learned interfaces and of compiled generators, and how a file is replaced.

use std::fs;
use std::hash::{Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use fnv::FnvHasher;

use super::error::InterfaceError;
use crate::source::InternedString;

#[derive(Clone, Debug)]
pub struct DataDirectory(pub PathBuf);

impl DataDirectory {
    /// Returns `$TYPEDBG_DATA_DIR`, or else the platform's directory for application data.
    pub fn find() -> Result<Self, InterfaceError> {
        if let Some(path) = std::env::var_os("TYPEDBG_DATA_DIR").filter(|path| !path.is_empty()) {
            return Ok(Self(path.into()));
        }
        let directories = directories::ProjectDirs::from("", "", "typedbg");
        Ok(Self(directories.ok_or(InterfaceError::NoDataDirectory)?.data_dir().to_owned()))
    }

    pub(super) fn get_archive_directory(&self) -> PathBuf {
        self.0.join("interfaces")
    }

    /// Returns the path of the archive for the project at `root`, or of the default archive.
    pub(super) fn get_archive_path(&self, root: Option<&Path>) -> PathBuf {
        let name = root.map_or("default".to_owned(), |root| {
            let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
            // The name must not change between releases, as the result of `Path::hash` may.
            let mut hasher = FnvHasher::default();
            hasher.write(root.as_os_str().as_encoded_bytes());
            let directory_name = root.file_name().unwrap_or_default().to_string_lossy();
            format!("{directory_name:.40}-{:016x}", hasher.finish())
        });
        self.get_archive_directory().join(name + ".bin")
    }

    pub(super) fn get_format_1_path(&self) -> PathBuf {
        self.0.join("interfaces.txt")
    }

    pub(super) fn get_migrated_path(&self) -> PathBuf {
        self.get_archive_directory().join("migrated.bin")
    }

    pub(super) fn get_generator_path(&self, fingerprint: InternedString) -> PathBuf {
        self.0.join("generators").join(format!("{fingerprint}{}", std::env::consts::EXE_SUFFIX))
    }
}

pub(super) fn compute_fingerprint(inputs: impl Hash) -> InternedString {
    let mut hasher = FnvHasher::default();
    inputs.hash(&mut hasher);
    format!("{:016x}", hasher.finish()).into()
}

/// Creates or replaces the file at `path` in one atomic step.
pub(super) fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), InterfaceError> {
    let write = || {
        let directory = path.parent().unwrap_or(path);
        fs::create_dir_all(directory)?;
        let mut file = tempfile::NamedTempFile::new_in(directory)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|source| InterfaceError::Write { path: path.to_owned(), source })
}
