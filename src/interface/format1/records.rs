//! Converts the text records of format 1 to the model.
//!
//! A record is a line of tab-separated fields after a key: `m Module`, `v NAME` for a variable,
//! `c NAME` for a constructor, `t NAME`, `i CLASS HEAD HASH` or `e FAMILY INDEX`. A `NAME` is
//! `Module:name`, without a package. The file omits what the bundle of GHC 9.0.2 had, so a name is
//! first resolved against the current bundle.

use std::collections::BTreeMap;

use super::types::TypeParser;
use crate::interface::archive::{Archive, ArchiveContents, Key};
use crate::interface::model::*;
use crate::source::limits::ensure_sufficient_stack;
use crate::syntax::ast::{Associativity, Fixity, Overlap};

/// The package of a module that neither the file nor the bundle assigns to one.
const UNKNOWN_PACKAGE: &str = "unknown";

pub(super) struct Converter<'a> {
    /// The text after each key's tab.
    pub records: BTreeMap<&'a str, &'a str>,
    pub bundle: &'a Archive,
}

/// Returns the first `N` tab-separated fields of `record`. A missing field is empty.
fn split_fields<const N: usize>(record: &str) -> [&str; N] {
    let mut fields = record.split('\t');
    [(); N].map(|()| fields.next().unwrap_or(""))
}

fn parse_fixity(field: &str) -> Fixity {
    let (associativity, digit) = match field.as_bytes() {
        [b'l', digit @ b'0'..=b'9'] => (Associativity::Left, digit),
        [b'r', digit @ b'0'..=b'9'] => (Associativity::Right, digit),
        [b'n', digit @ b'0'..=b'9'] => (Associativity::None, digit),
        _ => return Fixity::default(),
    };
    Fixity { associativity, precedence: digit - b'0' }
}

/// Returns the binders of a type with `kind`: its invisible ones, then one for each of `names`.
fn create_binders<'a>(kind: &InterfaceType, names: impl Iterator<Item = &'a str>) -> Vec<Binder> {
    let Quantified { mut binders, body, .. } = kind.clone().into_quantified();
    let mut parameter_kinds = body.split_function().0.into_iter().cloned();
    binders.extend(names.map(|name| Binder {
        name: name.into(),
        kind: parameter_kinds.next().unwrap_or(InterfaceType::Unknown),
        visibility: Visibility::Required,
    }));
    binders
}

impl Converter<'_> {
    pub fn convert_records(&self) -> ArchiveContents {
        let mut contents = ArchiveContents::default();
        for (key, record) in &self.records {
            let mut words = key.split(' ');
            let (namespace, subject) = (words.next(), words.next().unwrap_or(""));
            let name = self.resolve_name(subject, matches!(namespace, Some("t" | "e")));
            match namespace {
                Some("m") => contents.modules.push(self.convert_module(subject, record)),
                Some("v") => contents.values.extend(name.zip(self.convert_value(subject, record))),
                Some("c") => {
                    contents.values.extend(name.zip(Some(self.convert_constructor(record))))
                }
                Some("t") => contents.types.extend(name.zip(self.convert_type(subject))),
                Some("i") => contents.instances.extend(self.convert_instance(record)),
                Some("e") if !is_closed_equation(key) => {
                    contents.family_instances.extend(self.convert_family_instance(record));
                }
                _ => {}
            }
        }
        contents
    }

    fn get_record(&self, key: &str) -> Option<&str> {
        self.records.get(key).copied()
    }

    fn resolve_module(&self, name: &str) -> ModuleName {
        let own_package = || Some(split_fields::<3>(self.get_record(&format!("m {name}"))?)[2]);
        let package = self.bundle.get_list(Key::DefiningModule(name.into())).first().copied();
        let package = package.unwrap_or_else(|| own_package().unwrap_or(UNKNOWN_PACKAGE).into());
        ModuleName { package, name: name.into() }
    }

    /// Returns `None` if neither the bundle nor the file defines the name in `text`.
    pub fn resolve_name(&self, text: &str, is_type: bool) -> Option<OriginalName> {
        let (module, name) = text.split_once(':')?;
        if module.is_empty() {
            return Some(OriginalName::built_in(name));
        }
        let original = OriginalName { module: self.resolve_module(module), name: name.into() };
        let namespaces = if is_type { &["t"][..] } else { &["v", "c"] };
        if self.bundle.contains(if is_type { Key::Type(original) } else { Key::Value(original) }) {
            return Some(original);
        }
        // The entity may have moved to another module, from which its old one re-exports it.
        let mut exports =
            self.bundle.get_modules(module.into()).into_iter().flat_map(|m| m.exports);
        let export = exports.find(|export| export.is_type == is_type && export.name.name == name);
        let is_defined = |namespace| self.get_record(&format!("{namespace} {text}")).is_some();
        export.map(|export| export.name).or(namespaces.iter().any(is_defined).then_some(original))
    }

    fn resolve_values(&self, field: &str) -> Vec<OriginalName> {
        field.split(' ').filter_map(|text| self.resolve_name(text, false)).collect()
    }

    pub fn get_kind(&self, name: &str) -> InterfaceType {
        if let Some(record) = self.get_bundled_type(name) {
            return record.kind;
        }
        let arrows = |count| format!("{}*", "> * ".repeat(count));
        let text = match name {
            ":[]" => arrows(1),
            ":->" => arrows(2),
            ":()" => arrows(0),
            ":~" => "forall 1 0 k * > 0 > 0 :Constraint".to_owned(),
            _ if name.starts_with(":(") => arrows(name.matches(',').count() + 1),
            _ => split_fields::<2>(self.get_record(&format!("t {name}")).unwrap_or(""))[1].into(),
        };
        TypeParser::new(self, &text, &[]).parse_kind()
    }

    fn get_bundled_type(&self, name: &str) -> Option<TypeRecord> {
        self.bundle.get(Key::Type(self.resolve_name(name, true)?))
    }

    fn parse_type(&self, text: &str, parameters: &[Binder]) -> InterfaceType {
        TypeParser::new(self, text, parameters).parse_type()
    }

    fn convert_module(&self, name: &str, record: &str) -> ModuleRecord {
        let [orphans, tokens] = split_fields(record);
        let mut exports = Vec::new();
        let tokens: Vec<_> = tokens.split(' ').collect();
        for export in tokens.chunk_by(|_, next| next.starts_with('^')) {
            let Some((namespace, text)) = export[0].split_at_checked(1) else { continue };
            let is_type = namespace == "t";
            let parent = export.get(1).and_then(|parent| self.resolve_name(&parent[1..], true));
            let name = self.resolve_name(text, is_type);
            exports.extend(name.map(|name| ExportRecord { name, is_type, parent }));
        }
        let orphan_modules = orphans.split_whitespace().map(|name| self.resolve_module(name));
        let orphan_modules = orphan_modules.collect();
        ModuleRecord { name: self.resolve_module(name), exports, orphan_modules }
    }

    fn convert_value(&self, name: &str, record: &str) -> Option<ValueRecord> {
        let [fixity, form, parent, text] = split_fields(record);
        let (details, ty) = match form {
            "method" => {
                let binders = self.convert_type(parent)?.binders;
                (ValueDetails::Method, TypeParser::parse_method_type(self, text, binders))
            }
            "field" => {
                let constructors = self.find_constructors_with_field(parent, name);
                let is_existential = text == "?";
                let details =
                    ValueDetails::Field { has_selector: true, is_existential, constructors };
                (details, self.parse_type(text, &[]))
            }
            _ => (ValueDetails::Plain, self.parse_type(text, &[])),
        };
        let parent = self.resolve_name(parent, true);
        Some(ValueRecord { fixity: parse_fixity(fixity), parent, details, ty })
    }

    fn find_constructors_with_field(&self, parent: &str, field: &str) -> Vec<OriginalName> {
        let [.., constructors] =
            split_fields::<4>(self.get_record(&format!("t {parent}")).unwrap_or(""));
        let has_field = |constructor: &&str| {
            let record = self.get_record(&format!("c {constructor}")).unwrap_or("");
            split_fields::<4>(record)[3].split(' ').any(|name| name == field)
        };
        let constructors = constructors.split(' ').filter(has_field);
        constructors.filter_map(|name| self.resolve_name(name, false)).collect()
    }

    fn convert_constructor(&self, record: &str) -> ValueRecord {
        let [fixity, parent, marks, fields, text] = split_fields(record);
        let scheme = self.parse_type(text, &[]).into_quantified();
        let parent = self.resolve_name(parent, true);
        let details = ConstructorDetails {
            strictness: marks.chars().map(|mark| mark == '!').collect(),
            fields: self.resolve_values(fields),
            required_count: if parent.is_none() { scheme.context.len() as u32 } else { 0 },
        };
        let details = match parent {
            Some(_) => ValueDetails::Constructor(details),
            None => {
                let universal_count = scheme.binders.len() as u32;
                ValueDetails::PatternSynonym { details, universal_count, is_bidirectional: true }
            }
        };
        ValueRecord { fixity: parse_fixity(fixity), parent, details, ty: scheme.into_type() }
    }

    fn convert_type(&self, name: &str) -> Option<TypeRecord> {
        let [fixity, _, form, first, second, dependencies, methods] =
            split_fields(self.get_record(&format!("t {name}"))?);
        let kind = self.get_kind(name);
        let binders = match form {
            "synonym" | "class" => create_binders(&kind, first.split_whitespace()),
            _ => {
                let kind_arity = kind.clone().into_quantified().body.split_function().0.len();
                let arity = first.parse().unwrap_or(kind_arity).min(kind_arity);
                create_binders(&kind, std::iter::repeat_n("a", arity))
            }
        };
        let details = match (form, second) {
            ("data" | "newtype", _) => TypeDetails::Data {
                is_newtype: form == "newtype",
                constructors: self.resolve_values(first),
                roles: vec![Role::Representational; binders.len()],
            },
            ("synonym", _) => TypeDetails::Synonym(self.parse_type(second, &binders)),
            ("class", _) => TypeDetails::Class(ClassRecord {
                superclasses: self.parse_type(second, &binders).into_quantified().context,
                functional_dependencies: parse_dependencies(dependencies, &binders),
                methods: self.resolve_values(methods),
                associated_types: self
                    .list_associations()
                    .filter(|pair| pair.1 == name)
                    .filter_map(|pair| self.resolve_name(pair.0, true))
                    .collect(),
                ..ClassRecord::default()
            }),
            ("family", "type") => {
                let equations = self.convert_closed_equations(name);
                let equations = (!equations.is_empty()).then_some(equations);
                TypeDetails::TypeFamily {
                    class: self.find_class(name),
                    equations,
                    injective: vec![],
                    default: None,
                }
            }
            ("family", _) => TypeDetails::DataFamily { class: self.find_class(name) },
            _ => return None,
        };
        Some(TypeRecord { fixity: parse_fixity(fixity), kind, binders, details })
    }

    /// Returns each associated type with its class. Only export lists record them.
    fn list_associations(&self) -> impl Iterator<Item = (&str, &str)> {
        let tokens =
            self.records.range("m ".."m!").flat_map(|(_, record)| record.split([' ', '\t']));
        let pairs = tokens.clone().zip(tokens.skip(1));
        pairs.filter_map(|(child, parent)| child.strip_prefix('t').zip(parent.strip_prefix('^')))
    }

    fn find_class(&self, family: &str) -> Option<OriginalName> {
        self.resolve_name(self.list_associations().find(|pair| pair.0 == family)?.1, true)
    }

    fn convert_closed_equations(&self, family: &str) -> Vec<Equation> {
        let (start, end) = (format!("e {family} "), format!("e {family}!"));
        let records = self.records.iter().skip_while(|(key, _)| **key < start.as_str());
        let records = records.take_while(|(key, _)| **key < end.as_str());
        let records = records.filter(|(key, _)| is_closed_equation(key));
        records.filter_map(|(_, record)| self.convert_equation(record)).collect()
    }

    fn convert_equation(&self, record: &str) -> Option<Equation> {
        let Quantified { binders, context, body } = self.parse_type(record, &[]).into_quantified();
        let [left, right] = body.split_application().1[..] else { return None };
        Some(Quantified { binders, context, body: [left.clone(), right.clone()] })
    }

    /// Format 1 does not record the module of an equation. It is that of the type that the equation
    /// is for, or else of the family, whichever the bundle lacks.
    fn convert_family_instance(&self, record: &str) -> Option<FamilyInstanceRecord> {
        let details = FamilyInstanceDetails::Type(self.convert_equation(record)?);
        let (family, arguments) = details.get_left_side().split_application();
        let names = arguments.into_iter().chain([family]).filter_map(InterfaceType::get_head_name);
        let module = names.map(|name| name.module).find(|&module| {
            module != ModuleName::default() && !self.bundle.covers_module(module)
        })?;
        has_known_arguments(details.get_left_side()).then_some(())?;
        Some(FamilyInstanceRecord { module, is_orphan: false, details })
    }

    fn convert_instance(&self, record: &str) -> Option<InstanceRecord> {
        let [orphan, module, overlap, text] = split_fields(record);
        let overlap = match overlap {
            "overlappable" => Some(Overlap::Overlappable),
            "overlapping" => Some(Overlap::Overlapping),
            "overlaps" => Some(Overlap::Overlaps),
            "incoherent" => Some(Overlap::Incoherent),
            _ => None,
        };
        let scheme = self.parse_type(text, &[]).into_quantified();
        let module = self.resolve_module(module);
        let is_orphan = orphan == "orphan";
        has_known_arguments(&scheme.body).then_some(InstanceRecord {
            module,
            is_orphan,
            overlap,
            scheme,
        })
    }
}

/// The key of a closed family's equation ends in an index, which is shorter than a hash.
fn is_closed_equation(key: &str) -> bool {
    key.rsplit(' ').next().is_some_and(|suffix| suffix.len() < 8)
}

/// Returns false if `head` mentions a type that no longer exists, which would match any type.
fn has_known_arguments(head: &InterfaceType) -> bool {
    let (function, arguments) = head.split_application();
    *function != InterfaceType::Unknown
        && arguments.into_iter().all(|ty| ensure_sufficient_stack(|| has_known_arguments(ty)))
}

/// Parses dependencies such as `0,1>2 2>0`, whose indices skip the invisible `binders`.
fn parse_dependencies(field: &str, binders: &[Binder]) -> Vec<(Vec<u32>, Vec<u32>)> {
    let is_invisible = |binder: &&Binder| binder.visibility != Visibility::Required;
    let offset = binders.iter().filter(is_invisible).count() as u32;
    let parse_indices = |side: &str| {
        let indices = side.split(',').filter_map(|index| index.parse::<u8>().ok());
        let indices = indices.map(|index| u32::from(index) + offset);
        indices.filter(|&index| (index as usize) < binders.len()).collect()
    };
    let sides = field.split(' ').filter_map(|dependency| dependency.split_once('>'));
    sides.map(|(left, right)| (parse_indices(left), parse_indices(right))).collect()
}
