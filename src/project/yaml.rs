//! YAML documents with line numbers, merge keys and hpack's `!include` tag.

use std::path::Path;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

use super::error::{Location, MAX_DEPTH, ManifestError, ManifestReader};

/// Maximum number of nodes that one loader reads, with every alias counted as a copy.
const MAX_NODE_COUNT: usize = 100_000;

#[derive(Debug)]
pub(super) struct Node {
    pub value: Value,
    pub location: Location,
    /// The number of nodes in this tree, with every alias counted as a copy.
    size: usize,
    height: usize,
}

#[derive(Debug)]
pub(super) enum Value {
    Null,
    Scalar(String),
    Sequence(Vec<Rc<Node>>),
    Mapping(Vec<(String, Rc<Node>)>),
}

impl Node {
    pub fn get_text(&self) -> Option<&str> {
        if let Value::Scalar(text) = &self.value { Some(text) } else { None }
    }

    pub fn expect_text(&self) -> Result<&str, ManifestError> {
        self.get_text().ok_or_else(|| self.location.make_error("expected a string"))
    }

    /// Returns the entries of a mapping, and none for any other node.
    pub fn get_entries(&self) -> &[(String, Rc<Self>)] {
        if let Value::Mapping(entries) = &self.value { entries } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Rc<Self>> {
        self.get_entries().iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// Returns the items of a sequence. hpack and stack take any other value as a list of one.
    pub fn get_items(self: &Rc<Self>) -> &[Rc<Self>] {
        match &self.value {
            Value::Null => &[],
            Value::Sequence(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Returns the items of the value at `key`, and none if `key` is absent.
    pub fn get_list(&self, key: &str) -> &[Rc<Self>] {
        self.get(key).map_or(&[], Self::get_items)
    }
}

pub(super) struct YamlLoader<'a> {
    pub reader: &'a mut ManifestReader,
    node_count: usize,
}

struct Document<'a> {
    parser: Parser<std::str::Chars<'a>>,
    anchors: FxHashMap<usize, Rc<Node>>,
    start: Location,
}

impl Document<'_> {
    fn read_event(&mut self) -> Result<(Event, Location), ManifestError> {
        match self.parser.next_token() {
            Ok((event, marker)) => Ok((event, self.start.with_line(marker.line() as u32))),
            Err(error) => {
                Err(self.start.with_line(error.marker().line() as u32).make_error(error.info()))
            }
        }
    }
}

impl<'a> YamlLoader<'a> {
    pub fn new(reader: &'a mut ManifestReader) -> Self {
        Self { reader, node_count: 0 }
    }

    /// Loads the first document of `path`, which `referrer` names at nesting level `depth`.
    pub fn load_file(
        &mut self,
        path: &Path,
        referrer: &Location,
        depth: usize,
    ) -> Result<Rc<Node>, ManifestError> {
        let source = self.reader.read_file(path, referrer)?;
        let (parser, start) = (Parser::new_from_str(source.text()), Location::new(path));
        let mut document = Document { parser, anchors: FxHashMap::default(), start };
        let root = self.load_node(&mut document, depth)?;
        root.ok_or_else(|| document.start.make_error("the file has no YAML document"))
    }

    /// Loads the next node. Returns `None` at the end of the enclosing collection.
    fn load_node(
        &mut self,
        document: &mut Document,
        depth: usize,
    ) -> Result<Option<Rc<Node>>, ManifestError> {
        let (event, location) = document.read_event()?;
        self.check_limits(1, depth, &location)?;
        let (value, anchor) = match event {
            Event::StreamStart | Event::DocumentStart => return self.load_node(document, depth),
            Event::Alias(anchor) => {
                let node = document.anchors.get(&anchor);
                let node = node.ok_or_else(|| location.make_error("the alias is recursive"))?;
                self.check_limits(node.size, depth + node.height, &location)?;
                return Ok(Some(node.clone()));
            }
            Event::Scalar(path, _, anchor, Some(tag)) if tag.suffix == "include" => {
                let path = location.get_directory().join(path);
                let node = self.load_file(&path, &location, depth + 1)?;
                document.anchors.insert(anchor, node.clone());
                return Ok(Some(node));
            }
            Event::Scalar(text, style, anchor, _) => {
                let is_null = matches!(&*text, "" | "~" | "null") && style == TScalarStyle::Plain;
                (if is_null { Value::Null } else { Value::Scalar(text) }, anchor)
            }
            Event::SequenceStart(anchor, _) => {
                (Value::Sequence(self.load_children(document, depth)?), anchor)
            }
            Event::MappingStart(anchor, _) => {
                (build_mapping(&self.load_children(document, depth)?), anchor)
            }
            _ => return Ok(None),
        };
        let measure = |(size, height): (usize, usize), child: &Rc<Node>| {
            (size + child.size, height.max(child.height + 1))
        };
        let (size, height) = match &value {
            Value::Sequence(items) => items.iter().fold((1, 0), measure),
            Value::Mapping(entries) => entries.iter().map(|entry| &entry.1).fold((1, 0), measure),
            // A long string counts as several nodes, since each alias of it is copied later.
            Value::Scalar(text) => (1 + text.len() / 256, 0),
            Value::Null => (1, 0),
        };
        let node = Rc::new(Node { value, location, size, height });
        document.anchors.insert(anchor, node.clone());
        Ok(Some(node))
    }

    fn load_children(
        &mut self,
        document: &mut Document,
        depth: usize,
    ) -> Result<Vec<Rc<Node>>, ManifestError> {
        std::iter::from_fn(|| self.load_node(document, depth + 1).transpose()).collect()
    }

    /// Counts `size` more nodes, the deepest of which is at `depth`.
    pub fn check_limits(
        &mut self,
        size: usize,
        depth: usize,
        location: &Location,
    ) -> Result<(), ManifestError> {
        self.node_count += size;
        if self.node_count <= MAX_NODE_COUNT && depth <= MAX_DEPTH {
            return Ok(());
        }
        Err(location.make_error(format!(
            "the document exceeds the limit of {MAX_NODE_COUNT} nodes or {MAX_DEPTH} levels, with its aliases and includes expanded"
        )))
    }
}

/// Builds a mapping from alternating keys and values. Its own keys override those merged by `<<`.
fn build_mapping(children: &[Rc<Node>]) -> Value {
    let pairs = children.as_chunks().0.iter().map(|[key, value]| (key.get_text(), value));
    let (merges, own): (Vec<_>, Vec<_>) = pairs.partition(|pair| pair.0 == Some("<<"));
    let own = own.into_iter().filter_map(|(key, value)| Some((key?.to_owned(), value.clone())));
    let merged = merges.iter().flat_map(|pair| pair.1.get_items());
    let entries = own.chain(merged.flat_map(|mapping| mapping.get_entries()).cloned());
    let mut keys = FxHashSet::default();
    Value::Mapping(entries.filter(|entry| keys.insert(entry.0.clone())).collect())
}
