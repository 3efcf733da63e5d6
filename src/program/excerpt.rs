//! Reduces a module to what decides the effect of some edits, for those that no trial can check:
//! edits to imports, to types, and to code that does not parse.

use rustc_hash::FxHashSet;

use super::Program;
use crate::library::{DefinitionSite, Entity};
use crate::source::{Edit, Span};
use crate::syntax::ast::{DeclId, DeclKind, OpaqueForm};
use crate::syntax::{Node, print};

/// The declarations that are kept.
struct Excerpt<'a> {
    program: &'a Program,
    kept_decls: FxHashSet<DeclId>,
    /// The definitions of which only the signatures matter.
    stub_decls: FxHashSet<DeclId>,
    mentioned_entities: FxHashSet<Entity>,
    pending: Vec<DeclId>,
}

impl Excerpt<'_> {
    fn keep_decl(&mut self, decl: DeclId) {
        if self.kept_decls.insert(decl) {
            self.pending.push(decl);
        }
    }

    /// Keeps the declarations that a mention of `entity` needs.
    fn keep_entity(&mut self, entity: Entity) {
        let (program, index) = (self.program, self.program.get_index());
        let Some(definition) = self
            .mentioned_entities
            .insert(entity)
            .then(|| find_defining_decl(program, entity))
            .flatten()
        else {
            return;
        };
        let kind = |decl: DeclId| program.module.ast[decl].kind;
        index.find_signature(entity).into_iter().for_each(|signature| self.keep_decl(signature));
        if index.has_complete_signature(entity)
            && matches!(kind(definition), DeclKind::Function { .. })
        {
            self.stub_decls.insert(definition);
        } else {
            self.keep_decl(definition);
        }
        if let Entity::Type(_) = entity {
            let is_instance = |&decl: &DeclId| {
                matches!(kind(decl), DeclKind::Instance { .. } | DeclKind::Deriving { .. })
            };
            index
                .get_users(entity)
                .filter(is_instance)
                .for_each(|instance| self.keep_decl(instance));
        }
    }

    /// Keeps all that the kept declarations need.
    fn keep_dependencies(&mut self) {
        let program = self.program;
        while !self.pending.is_empty() {
            let mut decls = std::mem::take(&mut self.pending);
            let has_body =
                |&decl: &DeclId| !matches!(program.module.ast[decl].kind, DeclKind::Signature(..));
            let bodies: Vec<_> = decls.iter().copied().filter(has_body).collect();
            decls.extend(
                program
                    .get_check_groups()
                    .collect_check_group(&bodies)
                    .into_iter()
                    .filter(|&decl| self.kept_decls.insert(decl)),
            );
            for decl in decls {
                let uses = program.module.get_uses(decl).iter().copied();
                uses.chain(program.collect_subjects(decl))
                    .for_each(|entity| self.keep_entity(entity));
            }
        }
    }
}

/// The declaration of this file that `entity` comes from.
fn find_defining_decl(program: &Program, entity: Entity) -> Option<DeclId> {
    match program.env.get_definition_site(entity) {
        DefinitionSite::File(file, span) if file == program.module.file => {
            program.find_decl_at(span)
        }
        _ => None,
    }
}

/// The file's own entities that are named in `text`, which need not parse.
fn collect_mentioned_entities<'a>(
    program: &'a Program,
    text: &'a str,
) -> impl Iterator<Item = Entity> + 'a {
    let is_letter = |character: char| character.is_alphanumeric() || "_'".contains(character);
    let words = text.split(move |character| !is_letter(character));
    let operators = text.split(move |character: char| {
        is_letter(character) || character.is_whitespace() || "()[],;`{}\"".contains(character)
    });
    let symbols = words.chain(operators).filter_map(|word| program.env.symbols.get(word));
    let scope = &program.module.resolution.scope;
    symbols
        .flat_map(|symbol| [false, true].map(|is_type| scope.get_own_entities(symbol, is_type)))
        .flatten()
}

/// Whether `edit` could matter to declarations that share no name with it.
pub fn affects_unrelated_decls(program: &Program, edit: &Edit) -> bool {
    let ast = &program.module.ast;
    let is_alias = |alias: &str| {
        let alias = program.env.symbols.get(alias);
        alias.is_some_and(|symbol| {
            program.module.resolution.scope.visible(Some(symbol)).next().is_some()
        })
    };
    let alias = edit.text.split_once(" as ").and_then(|(_, rest)| rest.split_whitespace().next());
    let may_clash = edit.text.contains("(..)") || alias.is_some_and(is_alias);
    let decl = program.find_decl_at(edit.span).map(|decl| ast[decl].kind);
    may_clash
        || edit.text.contains("{-#")
        || match decl {
            Some(DeclKind::Instance { head, .. } | DeclKind::Deriving { head, .. }) => {
                ast[head].span.contains(edit.span)
            }
            Some(DeclKind::Opaque(opaque)) => {
                matches!(ast[opaque].form, OpaqueForm::Instance | OpaqueForm::Anything)
            }
            _ => false,
        }
}

/// `edited`, with all whose verdict could change with them.
fn collect_dependents(program: &Program, mut pending: Vec<DeclId>) -> Vec<DeclId> {
    let (index, ast) = (program.get_index(), &program.module.ast);
    let (mut changed, mut users) = (FxHashSet::default(), Vec::new());
    while let Some(decl) = pending.pop() {
        if !changed.insert(decl) {
            continue;
        }
        let declared = |&entity: &Entity| match ast[decl].kind {
            DeclKind::Opaque(opaque) => {
                let mut names = ast[ast[opaque].values].iter().chain(&ast[ast[opaque].types]);
                names.any(|&name| ast[name].symbol == program.env.get_symbol(entity))
            }
            DeclKind::Function { .. } | DeclKind::Pattern(..) => false,
            _ => find_defining_decl(program, entity) == Some(decl),
        };
        let entities: FxHashSet<_> =
            collect_mentioned_entities(program, program.source().slice(ast[decl].span))
                .filter(declared)
                .collect();
        for user in entities.into_iter().flat_map(|entity| index.get_users(entity)) {
            match (ast[decl].kind, ast[user].kind) {
                // A data type is still the same type with other fields.
                (DeclKind::Data(_), DeclKind::Signature(..)) => {}
                (DeclKind::Data(_), _) => users.push(user),
                _ => pending.push(user),
            }
        }
    }
    users.extend(changed);
    program.get_check_groups().collect_affected_decls(&users)
}

/// Whether `decl` can matter to code that names nothing of it.
fn has_global_effect(program: &Program, decl: DeclId) -> bool {
    let (module, ast) = (&program.module, &program.module.ast);
    match ast[decl].kind {
        DeclKind::Instance { head, .. } | DeclKind::Deriving { head, .. } => {
            let mut is_own = false;
            ast.walk(Node::Type(head), &mut |node| {
                let entity =
                    if let Node::Name(name) = node { module.get_res(name).entity() } else { None };
                is_own |=
                    entity.is_some_and(|entity| find_defining_decl(program, entity).is_some());
                !is_own
            });
            !is_own
        }
        DeclKind::Fixity(..) | DeclKind::Default(_) | DeclKind::Opaque(_) => true,
        _ => false,
    }
}

/// The edits that remove all that has no bearing on `edits`, or on the code at `error_spans`.
pub fn remove_unrelated_decls(
    program: &Program,
    edits: &[Edit],
    error_spans: impl Iterator<Item = Span>,
) -> Vec<Edit> {
    let (module, ast) = (&program.module.module, &program.module.ast);
    let mut erroneous_decls = FxHashSet::default();
    for span in error_spans {
        // The export list has to go with what it names.
        if module.header.is_some_and(|header| header.contains(span)) {
            return Vec::new();
        }
        erroneous_decls.extend(program.find_decl_at(span));
    }
    let mut edited: Vec<_> =
        edits.iter().filter_map(|edit| program.find_decl_at(edit.span)).collect();
    let is_opaque = |decl: DeclId| matches!(ast[decl].kind, DeclKind::Opaque(_));
    // A repair may join code that does not parse to its neighbour.
    let joined = module
        .decls
        .windows(2)
        .filter(|pair| pair.iter().any(|&decl| is_opaque(decl) && edited.contains(&decl)));
    edited.extend(joined.flatten().copied().collect::<Vec<_>>());
    let (kept_decls, stub_decls, mentioned_entities, pending) = Default::default();
    let mut excerpt = Excerpt { program, kept_decls, stub_decls, mentioned_entities, pending };
    let global_decls =
        module.decls.iter().copied().filter(|&decl| has_global_effect(program, decl));
    let seeds: Vec<_> =
        global_decls.chain(erroneous_decls.iter().copied()).chain(edited.clone()).collect();
    let texts = seeds.iter().map(|&decl| program.source().slice(ast[decl].span));
    let texts = texts.chain(edits.iter().map(|edit| &*edit.text)).chain(["main"]);
    texts
        .flat_map(|text| collect_mentioned_entities(program, text))
        .for_each(|entity| excerpt.keep_entity(entity));
    // An import that repairs a definition changes the type that is inferred for it.
    let repaired_decls = program
        .get_check_groups()
        .collect_affected_decls(&erroneous_decls.into_iter().collect::<Vec<_>>());
    for decl in collect_dependents(program, edited).into_iter().chain(repaired_decls).chain(seeds) {
        excerpt.keep_decl(decl);
    }
    excerpt.keep_dependencies();
    create_removal_edits(program, &excerpt)
}

fn create_removal_edits(program: &Program, excerpt: &Excerpt<'_>) -> Vec<Edit> {
    let (module, ast) = (&program.module.module, &program.module.ast);
    let exports = module.exports.and(module.name.zip(module.header));
    let exports = exports.map(|((_, name), header)| Span { start: name.end, ..header });
    let mut removals: Vec<_> = exports.map(|span| Edit::new(span, " where")).into_iter().collect();
    for (index, &decl) in module.decls.iter().enumerate() {
        let span = ast[decl].span;
        match ast[decl].kind {
            _ if excerpt.kept_decls.contains(&decl) => {}
            DeclKind::Function { name, .. } if excerpt.stub_decls.contains(&decl) => {
                let name = &program.env.symbols[ast[name].symbol];
                let name = print::prefix(name);
                removals.push(Edit::new(span, format!("{name} = {name}")));
            }
            _ => {
                let end =
                    module.decls.get(index + 1).map_or(span.end, |&next| ast[next].span.start);
                match removals
                    .last_mut()
                    .filter(|last| last.span.end == span.start && last.text.is_empty())
                {
                    Some(last) => last.span.end = end,
                    None => removals.push(Edit::new(Span { end, ..span }, "")),
                }
            }
        }
    }
    removals
}
