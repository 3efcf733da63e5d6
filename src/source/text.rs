//! A file's text, with its lines.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::limits::{self, Limit};
use super::{Position, Span};

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// An I/O error.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is too large.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The file is not text.
    #[error("this is a binary file, not Haskell source")]
    Binary,
}

/// The size in bytes of the blocks in which characters are counted for a column.
const BLOCK_SIZE: usize = 1024;

/// A decoded text, with its encoding and line endings.
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window saves"))]
pub struct Decoded {
    pub text: String,
    pub encoding: &'static encoding_rs::Encoding,
    /// Whether some bytes had to be replaced.
    pub lossy: bool,
    /// Whether its lines ended in carriage returns alone, which `text` holds as line feeds.
    pub returns_only: bool,
}

/// A named text. Clones share the text.
#[derive(Clone, Debug)]
pub struct Source {
    path: Arc<Path>,
    content: Arc<Content>,
}

impl std::fmt::Debug for Content {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text.fmt(out)
    }
}

struct Content {
    text: String,
    line_starts: OnceLock<Vec<u32>>,
    /// How many characters come before each block of the text, for columns in very long lines.
    block_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// A text that is already in memory. Its imports are looked for beside `path`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let (line_starts, block_starts) = Default::default();
        let content = Content { text: text.into(), line_starts, block_starts };
        Self { path: path.into().into(), content: Arc::new(content) }
    }

    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        Self::from_reader(path, std::fs::File::open(path)?)
    }

    /// Reads the file at `path`, unless it is a pipe or a device, which might never end.
    pub(crate) fn read_regular_file(path: &Path) -> Result<Self, ReadError> {
        if !std::fs::metadata(path)?.is_file() {
            return Err(std::io::Error::other("it is not a regular file").into());
        }
        Self::read(path)
    }

    /// Reads a stream, such as standard input, under the name `path`.
    pub fn from_reader(path: &Path, reader: impl Read) -> Result<Self, ReadError> {
        let bytes = Self::read_bytes(reader)?;
        Ok(Self::new(path, Self::decode(&bytes)?.text))
    }

    /// All of a stream's bytes, unless there are more than a source may have.
    pub(crate) fn read_bytes(reader: impl Read) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::with_capacity(16 << 10);
        reader.take(limits::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > limits::MAX_FILE_BYTES {
            return Err(Limit::FileSize.into());
        }
        Ok(bytes)
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Decoded, ReadError> {
        let (text, encoding, lossy) = encoding_rs::UTF_8.decode(bytes);
        if memchr::memchr(0, text.as_bytes()).is_some() {
            return Err(ReadError::Binary);
        }
        // With carriage returns alone, a first comment would otherwise swallow the whole file.
        let returns_only = !text.contains('\n') && text.contains('\r');
        let text = if returns_only { text.replace('\r', "\n") } else { text.into_owned() };
        Ok(Decoded { text, encoding, lossy, returns_only })
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The last part of the path.
    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into_owned()
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.content.text
    }

    /// The span of the whole text.
    pub fn span(&self) -> Span {
        Span::new(0, self.content.text.len())
    }

    /// The text at `span`; empty if the span is not in this text.
    pub fn slice(&self, span: Span) -> &str {
        self.content.text.get(span.range()).unwrap_or("")
    }

    /// The line ending that the text uses.
    pub(crate) fn get_line_ending(&self) -> &'static str {
        match self.content.text.find('\n') {
            Some(index) if self.content.text[..index].ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }

    fn get_line_starts(&self) -> &[u32] {
        self.content.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.content.text.as_bytes());
            std::iter::once(0).chain(breaks.map(|index| index as u32 + 1)).collect()
        })
    }

    /// The number of the line that holds byte `offset`, from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.get_line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// The line and column of byte `offset`.
    pub fn position(&self, offset: u32) -> Position {
        let offset = self.content.text.floor_char_boundary(offset as usize) as u32;
        let line = self.line_of(offset);
        let start = self.get_line_starts()[line as usize - 1];
        let before = match self.slice(Span { start, end: offset }) {
            short if short.len() <= BLOCK_SIZE => short.chars().count(),
            _ => self.count_characters_before(offset) - self.count_characters_before(start),
        };
        Position { line, column: before as u32 + 1 }
    }

    fn count_characters_before(&self, offset: u32) -> usize {
        let count_characters = |start, end| {
            let [start, end] =
                [start, end].map(|offset| self.content.text.floor_char_boundary(offset));
            self.content.text[start..end].chars().count()
        };
        let starts = self.content.block_starts.get_or_init(|| {
            let blocks = (0..=self.content.text.len()).step_by(BLOCK_SIZE);
            let counts = blocks.map(|start| count_characters(start, start + BLOCK_SIZE));
            counts.scan(0, |total, count| Some(std::mem::replace(total, *total + count))).collect()
        });
        let block = offset as usize / BLOCK_SIZE;
        starts[block] + count_characters(block * BLOCK_SIZE, offset as usize)
    }

    /// The span of line `line`, without its line ending.
    pub fn line(&self, line: u32) -> Option<Span> {
        let starts = self.get_line_starts();
        let start = *starts.get((line as usize).checked_sub(1)?)? as usize;
        let end = starts.get(line as usize).map_or(self.content.text.len(), |&next| next as usize);
        Some(Span::new(
            start,
            start + self.content.text[start..end].trim_end_matches(['\r', '\n']).len(),
        ))
    }

    /// The byte at `position`. A column past the end of its line means that end.
    pub fn offset(&self, position: Position) -> Option<u32> {
        let line = self.line(position.line)?;
        let column = (position.column as usize).checked_sub(1)?;
        let within = self.slice(line).char_indices().nth(column);
        Some(within.map_or(line.end, |(index, _)| line.start + index as u32))
    }

    /// The first line of the code at `span`, since lines that are run together would read as one
    /// application. It is cut to about `width` characters.
    pub(crate) fn format_first_line(&self, span: Span, width: usize) -> String {
        let line = self.line(self.line_of(span.start));
        let end = line.map_or(span.end, |line| line.end.clamp(span.start, span.end));
        let first = self.format_excerpt(Span { end, ..span }, width);
        if end < span.end && !first.ends_with('…') { first + " …" } else { first }
    }

    /// The code at `span` on one line of at most `width` characters, cut between words if it can be.
    pub(crate) fn format_excerpt(&self, span: Span, width: usize) -> String {
        let mut excerpt = String::new();
        let mut remaining = width;
        for word in self.slice(span).split_whitespace() {
            let separator = (!excerpt.is_empty()).then_some(' ');
            for character in separator.into_iter().chain(word.chars()) {
                if remaining == 0 {
                    excerpt.pop();
                    let last_space = excerpt.rfind(' ').filter(|&index| index >= excerpt.len() / 3);
                    excerpt.truncate(last_space.map_or(excerpt.len(), |index| index + 1));
                    return excerpt + "…";
                }
                excerpt.push(if character.is_control() { '\u{fffd}' } else { character });
                remaining -= 1;
            }
        }
        excerpt
    }
}
