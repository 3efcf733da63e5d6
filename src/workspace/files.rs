//! The source files that have been read, from the disk or from memory, with their headers scanned.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::iter::{IntoParallelIterator, ParallelIterator};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Options;
use super::file_system::{FileSystem, format_path_like, make_absolute};
use super::settings::{Libraries, SettingsCache};
use crate::program::{FileSettings, ModuleFile};
use crate::source::{Arena, Id, Source};

/// More files than this are scanned on all cores.
const MAX_SEQUENTIAL_SCAN_COUNT: usize = 16;

pub(super) type FileIndex = Id<FileEntry>;

#[derive(Clone)]
pub(super) struct LoadedFile {
    pub module: Arc<ModuleFile>,
    pub libraries: Arc<Libraries>,
}

pub(super) struct FileEntry {
    /// The absolute path by which the file was first found.
    pub path: PathBuf,
    canonical_path: PathBuf,
    /// None until the file is read; the error says why it cannot be.
    content: Option<Result<LoadedFile, String>>,
}

/// A file is read from the disk once. After a change on the disk the whole cache is replaced.
pub(super) struct FileCache {
    pub entries: Arena<FileEntry>,
    pub settings: SettingsCache,
    pub file_system: FileSystem,
    /// By canonical path.
    indices: FxHashMap<PathBuf, FileIndex>,
    /// For a file, its copies that other components compile, each with that component's settings.
    variants: FxHashMap<FileIndex, Vec<(FileSettings, FileIndex)>>,
    /// The files whose text is in memory.
    overlay: FxHashSet<FileIndex>,
    /// The absolute paths of those, which need not exist on the disk.
    overlay_paths: FxHashSet<PathBuf>,
}

impl FileCache {
    pub fn new(options: &Options) -> Self {
        let settings = SettingsCache::new(options.extensions, options.ignore_project);
        let (entries, file_system, indices, variants, overlay, overlay_paths) = Default::default();
        Self { entries, settings, file_system, indices, variants, overlay, overlay_paths }
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.file_system.is_file(path) || self.overlay_paths.contains(path)
    }

    pub fn intern_path(&mut self, path: &Path) -> FileIndex {
        let canonical_path = self.file_system.canonicalize_path(path);
        *self.indices.entry(canonical_path).or_insert_with_key(|canonical_path| {
            let (path, canonical_path) = (path.to_owned(), canonical_path.clone());
            self.entries.add(FileEntry { path, canonical_path, content: None })
        })
    }

    /// Makes `sources` the only files whose text is in memory; of two for one file, the first counts.
    /// Returns their indices, and each file that changed with whether it appeared, disappeared or
    /// changed its module name.
    pub fn set_overlay(&mut self, sources: &[&Source]) -> (Vec<FileIndex>, Vec<(FileIndex, bool)>) {
        let paths: Vec<_> = sources.iter().map(|source| make_absolute(source.path())).collect();
        let indices: Vec<_> = paths.iter().map(|path| self.intern_path(path)).collect();
        let old_overlay = std::mem::take(&mut self.overlay);
        self.overlay_paths = paths.into_iter().collect();
        let mut changed: Vec<_> = std::iter::zip(indices.iter().copied(), sources).collect();
        changed.retain(|&(index, source)| {
            let is_first = self.overlay.insert(index);
            let old = self.get_loaded(index).map(|file| &file.module.source);
            is_first
                && old.is_none_or(|old| old.path() != source.path() || old.text() != source.text())
        });
        let (entries, settings) = (&self.entries, &self.settings);
        let scan = |(index, source): (FileIndex, &&Source)| {
            (index, Ok(entries[index].scan_source((*source).clone(), settings)))
        };
        let mut contents: Vec<_> = match changed.len() > MAX_SEQUENTIAL_SCAN_COUNT {
            true => changed.into_par_iter().map(scan).collect(),
            false => changed.into_iter().map(scan).collect(),
        };
        for &index in old_overlay.difference(&self.overlay) {
            let example =
                self.get_loaded(index).map_or(Path::new("/"), |old| old.module.source.path());
            contents.push((index, self.entries[index].read_file(example, &self.settings)));
        }
        let mut changes = Vec::new();
        for (index, content) in contents {
            let get_name = |file: &LoadedFile| (file.module.key, file.module.is_name_unknown);
            let has_module_changed =
                self.get_loaded(index).map(get_name) != content.as_ref().ok().map(get_name);
            changes.push((index, has_module_changed));
            self.entries[index].content = Some(content);
            self.rescan_variants(index);
        }
        (indices, changes)
    }

    /// The file `index`, read if need be. Its path is then written like `example`.
    pub fn load_file(&mut self, index: FileIndex, example: &Path) -> Result<&LoadedFile, &str> {
        let entry = &mut self.entries[index];
        let content =
            entry.content.take().unwrap_or_else(|| entry.read_file(example, &self.settings));
        entry.content.insert(content).as_ref().map_err(String::as_str)
    }

    /// Returns the loaded file `index` as the component of `importer` compiles it.
    pub fn select_variant(&mut self, index: FileIndex, importer: &FileSettings) -> FileIndex {
        let entry = &self.entries[index];
        let owner = self.get_loaded(index).map(|file| &file.module.settings.project);
        if !owner.is_some_and(|owner| importer.project.recompiles_file(&entry.path, owner)) {
            return index;
        }
        let component_index = importer.project.find_component_index();
        let variants = self.variants.entry(index).or_default();
        let mut candidates = variants.iter();
        if let Some((_, variant)) = candidates
            .find(|(settings, _)| settings.project.find_component_index() == component_index)
        {
            return *variant;
        }
        // The prefix gives the copy's definitions an identity of their own.
        let canonical_path =
            format!("{component_index:?}:{}", entry.canonical_path.display()).into();
        let variant = FileEntry { path: entry.path.clone(), canonical_path, content: None };
        let variant = self.entries.add(variant);
        variants.push((importer.clone(), variant));
        self.rescan_variants(index);
        variant
    }

    fn rescan_variants(&mut self, index: FileIndex) {
        for (settings, variant) in self.variants.get(&index).into_iter().flatten() {
            let scan = |LoadedFile { module, libraries }| {
                let path = &self.entries[*variant].canonical_path;
                let module = ModuleFile::scan_header(module.source.clone(), path, settings.clone());
                LoadedFile { module: Arc::new(module), libraries }
            };
            let content = self.entries[index].content.clone().map(|content| content.map(scan));
            self.entries[*variant].content = content;
        }
    }

    /// Adds the text of a module that a build tool would generate.
    pub fn add_virtual_file(&mut self, source: Source) -> FileIndex {
        let index = self.intern_path(source.path());
        let entry = &mut self.entries[index];
        if entry.content.is_none() {
            let (mut settings, libraries) =
                self.settings.get_settings(&source, entry.get_directory());
            (settings.extensions, settings.project) = Default::default();
            let module = Arc::new(ModuleFile::scan_header(source, &entry.canonical_path, settings));
            entry.content = Some(Ok(LoadedFile { module, libraries }));
        }
        index
    }

    /// Returns the manifests that were read, and the paths at which headers were looked for.
    pub fn get_input_paths(&self) -> Vec<PathBuf> {
        let files = self.entries.iter().filter_map(|(index, _)| self.get_loaded(index));
        let preprocessed = files.filter_map(|file| file.module.preprocessed.as_ref());
        let headers: FxHashSet<_> = preprocessed.flat_map(|file| &file.header_paths).collect();
        let mut paths = self.settings.get_manifest_paths();
        paths.extend(headers.into_iter().map(|path| make_absolute(path)));
        paths
    }

    pub fn get_loaded(&self, index: FileIndex) -> Option<&LoadedFile> {
        self.entries[index].content.as_ref()?.as_ref().ok()
    }
}

impl FileEntry {
    pub fn get_directory(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn read_file(&self, example: &Path, settings: &SettingsCache) -> Result<LoadedFile, String> {
        let source = Source::read_regular_file(&format_path_like(&self.path, example));
        Ok(self.scan_source(source.map_err(|error| error.to_string())?, settings))
    }

    fn scan_source(&self, source: Source, settings: &SettingsCache) -> LoadedFile {
        let (settings, libraries) = settings.get_settings(&source, self.get_directory());
        let module = Arc::new(ModuleFile::scan_header(source, &self.canonical_path, settings));
        LoadedFile { module, libraries }
    }
}
