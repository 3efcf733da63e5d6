//! The outline of a `.cabal` or `cabal.project` file: fields and sections, in layout or in braces.

use super::condition::ConditionContext;
use super::cursor::{ParseResult, split_tokens};
use super::error::{Location, MAX_DEPTH, ManifestError, ManifestReader};

/// A field `name: value`, or a section `name value` with children.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// The name in lower case.
    pub name: String,
    pub value: String,
    /// `None` for a field.
    pub children: Option<Vec<Entry>>,
    pub location: Location,
}

impl Entry {
    pub fn new_field(name: &str, value: impl Into<String>, location: &Location) -> Self {
        let (name, location) = (name.to_lowercase(), location.clone());
        Self { name, value: value.into(), children: None, location }
    }

    pub fn new_section(name: &str, value: &str, children: Vec<Self>, location: &Location) -> Self {
        Self { children: Some(children), ..Self::new_field(name, value, location) }
    }

    pub fn get_children(&self) -> &[Self] {
        self.children.as_deref().unwrap_or_default()
    }

    /// Splits the value at whitespace and commas.
    pub fn split_list(&self) -> Vec<String> {
        split_tokens(&self.value, true)
    }

    /// Parses the value with `parse`, and locates a failure at this entry.
    pub fn parse_value<'a, T>(
        &'a self,
        parse: impl FnOnce(&'a str) -> ParseResult<T>,
    ) -> Result<T, ManifestError> {
        parse(&self.value)
            .map_err(|message| self.location.make_error(format!("in `{}`: {message}", self.name)))
    }

    pub fn parse_boolean(&self) -> Result<bool, ManifestError> {
        self.parse_value(|value| {
            value.to_lowercase().parse().map_err(|_| "expected `True` or `False`".to_owned())
        })
    }
}

/// Returns the value of the last field of `entries` that has `name`.
pub(super) fn find_field<'a>(entries: &'a [Entry], name: &str) -> Option<&'a Entry> {
    entries.iter().rfind(|entry| entry.name == name && entry.children.is_none())
}

/// The entries of a section, with its conditions evaluated.
#[derive(Default)]
pub(super) struct Selection<'a> {
    /// The unconditional entries, then those of the branches whose conditions hold.
    pub active: Vec<&'a Entry>,
    /// The branches that are not taken.
    pub inactive_branches: Vec<&'a Entry>,
}

pub(super) fn select_entries<'a>(
    entries: &'a [Entry],
    context: &ConditionContext,
    reader: &mut ManifestReader,
) -> Selection<'a> {
    let (mut selection, mut conditional) = (Selection::default(), Vec::new());
    // Whether a branch of the current `if` chain was taken; `None` outside a chain.
    let mut is_taken = None;
    for entry in entries {
        let is_selected = match (entry.children.as_ref().map(|_| entry.name.as_str()), is_taken) {
            (Some("if"), _) | (Some("elif"), Some(false)) => {
                let value = reader.report(entry.parse_value(|text| context.evaluate(text)));
                *is_taken.insert(value == Some(true))
            }
            (Some("elif"), Some(true)) => false,
            (Some("else"), Some(_)) => is_taken.take() == Some(false),
            (Some("elif" | "else"), None) => {
                reader
                    .add_error(entry.location.make_error(format!("`{}` has no `if`", entry.name)));
                false
            }
            _ => {
                is_taken = None;
                selection.active.push(entry);
                continue;
            }
        };
        if is_selected {
            let branch = select_entries(entry.get_children(), context, reader);
            conditional.extend(branch.active);
            selection.inactive_branches.extend(branch.inactive_branches);
        } else {
            selection.inactive_branches.push(entry);
        }
    }
    selection.active.extend(conditional);
    selection
}

/// Parses `text`, which starts at `start`. After a syntax error, returns the entries before it.
pub(super) fn parse_outline(
    text: &str,
    start: &Location,
    reader: &mut ManifestReader,
) -> Vec<Entry> {
    let mut parser =
        OutlineParser { rest: text, indent: None, location: start.clone(), error: None };
    parser.read_indent();
    let entries = parser.parse_entries(0, 0);
    if !parser.rest.is_empty() {
        parser.fail(start.with_line(parser.location.line), "this `}` has no `{`");
    }
    parser.error.into_iter().for_each(|error| reader.add_error(error));
    entries
}

struct OutlineParser<'a> {
    rest: &'a str,
    /// The indentation of the current line, if nothing on it has been consumed.
    indent: Option<usize>,
    location: Location,
    error: Option<ManifestError>,
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && character != '\n'
}

impl<'a> OutlineParser<'a> {
    /// Records the first error and stops parsing.
    fn fail(&mut self, location: Location, message: impl Into<String>) {
        self.error.get_or_insert_with(|| location.make_error(message));
        self.rest = "";
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        self.indent = None;
        taken
    }

    fn read_indent(&mut self) {
        self.indent = Some(self.take_until(|next| !is_blank(next)).chars().count());
    }

    /// Skips whitespace and comments.
    fn skip_trivia(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches(is_blank);
            if self.rest.starts_with("--") {
                self.take_until(|next| next == '\n');
            }
            if !self.eat('\n') {
                return;
            }
            self.location.line += 1;
            self.read_indent();
        }
    }

    fn eat(&mut self, token: char) -> bool {
        self.rest.strip_prefix(token).map(|rest| (self.rest, self.indent) = (rest, None)).is_some()
    }

    fn expect_closing_brace(&mut self, opening: &Location) {
        if !self.eat('}') {
            self.fail(opening.clone(), "the `{` of this entry is never closed");
        }
    }

    /// Parses the entries that are indented by at least `min_indent`.
    fn parse_entries(&mut self, min_indent: usize, depth: usize) -> Vec<Entry> {
        if depth > MAX_DEPTH {
            let message = format!("sections are nested deeper than {MAX_DEPTH} levels");
            self.fail(self.location.clone(), message);
        }
        let mut entries = Vec::new();
        loop {
            self.skip_trivia();
            let is_dedented = self.indent.is_some_and(|indent| indent < min_indent);
            if is_dedented || self.rest.is_empty() || self.rest.starts_with('}') {
                return entries;
            }
            entries.extend(self.parse_entry(depth));
        }
    }

    fn parse_entry(&mut self, depth: usize) -> Option<Entry> {
        let (indent, location) = (self.indent, self.location.clone());
        let name = self.take_until(|next| !next.is_alphanumeric() && !"-_.'".contains(next));
        if name.is_empty() {
            self.fail(location, "expected the name of a field or a section");
            return None;
        }
        self.take_until(|next| !is_blank(next));
        if self.eat(':') {
            return Some(Entry::new_field(name, self.parse_value(indent).trim(), &location));
        }
        let arguments = self.parse_arguments();
        self.skip_trivia();
        let children = if self.eat('{') {
            let children = self.parse_entries(0, depth + 1);
            self.expect_closing_brace(&location);
            children
        } else {
            self.parse_entries(indent.unwrap_or(0) + 1, depth + 1)
        };
        Some(Entry::new_section(name, arguments, children, &location))
    }

    /// Parses the rest of a section's header, up to a brace or a comment.
    fn parse_arguments(&mut self) -> &'a str {
        let line = self.rest.split(['\n', '{', '}']).next().unwrap_or_default();
        let starts_token = |index| !line[..index].ends_with(char::is_alphanumeric);
        let mut comments = line.match_indices("--").map(|(index, _)| index);
        let arguments;
        (arguments, self.rest) =
            self.rest.split_at(comments.find(|&index| starts_token(index)).unwrap_or(line.len()));
        arguments.trim().trim_matches('"')
    }

    /// Parses the value of a field. `indent` is `None` if the field does not start its line.
    fn parse_value(&mut self, indent: Option<usize>) -> String {
        let location = self.location.clone();
        self.skip_trivia();
        let is_braced = self.eat('{');
        let mut value = String::new();
        loop {
            self.skip_trivia();
            let is_continued = self.indent.is_none_or(|next| indent.is_some_and(|own| next > own));
            let stops_at_brace = is_braced || indent.is_none();
            let is_at_brace = stops_at_brace && self.rest.starts_with('}');
            if self.rest.is_empty() || is_at_brace || !is_braced && !is_continued {
                break;
            }
            let line = self.take_until(|next| next == '\n' || stops_at_brace && next == '}');
            value.extend([line.trim_end(), "\n"]);
        }
        if is_braced {
            self.expect_closing_brace(&location);
        }
        value
    }
}
