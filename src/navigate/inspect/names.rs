//! Queries for the name under the pointer: its types and its definition site.

use crate::library::{DefinitionSite, Entity};
use crate::navigate::{Location, goals};
use crate::program::Program;
use crate::proof::{GoalId, GoalKind, Proof};
use crate::resolve::Res;
use crate::source::Span;
use crate::syntax::ast::NameId;
use crate::types::{Step, Types};

/// A name in the code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameInfo {
    /// Where this occurrence is.
    pub span: Span,
    /// Its text, in parentheses if it is an operator.
    pub name: String,
    /// Its own type, or for a type or a class its kind.
    pub general: String,
    /// Its type at this use, if that is more specific.
    pub instantiated: Option<String>,
    /// Where it is defined, as in "on line 3" or "in Data.List".
    pub definition_site: String,
}

/// Returns the name whose span contains, or else ends at, byte `offset`.
fn find_occurrence(program: &Program, offset: u32) -> Option<NameId> {
    let names = program.module.ast.names.iter().filter(|(name, candidate)| {
        candidate.span.contains(Span::at(offset))
            && program.module.get_res(*name) != Res::Unresolved
    });
    // Of the two names of a punned field, the later one is the variable.
    names
        .rev()
        .min_by_key(|(_, candidate)| (candidate.span.end == offset, candidate.span.len()))
        .map(|entry| entry.0)
}

fn find_definition_site(program: &Program, target: Res) -> Option<DefinitionSite> {
    match target {
        Res::Local(binder) | Res::TypeVariable(binder) => {
            Some(DefinitionSite::File(program.module.file, program.module.ast[binder].span))
        }
        _ => Some(program.env.get_definition_site(target.entity()?)),
    }
}

/// Returns the definition of the name at byte `offset`. A library's name has no location.
pub fn find_definition_at(program: &Program, offset: u32) -> Option<Location> {
    match find_definition_site(program, program.module.get_res(find_occurrence(program, offset)?))?
    {
        DefinitionSite::File(file, span) => Some(Location::new(program, file, span)),
        DefinitionSite::BuiltIn | DefinitionSite::Library(_) => None,
    }
}

/// Returns the name at byte `offset`, if its type is known.
pub fn find_name_at(program: &mut Program, offset: u32) -> Option<NameInfo> {
    let name = find_occurrence(program, offset)?;
    let (span, target) = (program.module.ast[name].span, program.module.get_res(name));
    let around = program.record_goal_at(span);
    let (env, proof) = (&program.env, program.proof());
    let lookup = around.and_then(|goal| find_name_lookup(proof, goal));
    let lookup = lookup.filter(|&lookup| proof[lookup].span.contains(span));
    let (general, here) = match (target, lookup) {
        (Res::Type(con), _) => (env.format_type(env.get_ty_con(con).kind), None),
        (_, Some(lookup)) => {
            let here = goals::format_type(program, lookup, proof[lookup].actual?, Step::END);
            (goals::print_general(program, lookup, Step::END)?.text, Some(here))
        }
        (Res::Local(binder) | Res::TypeVariable(binder), _) => {
            let binder = match target {
                Res::Local(_) => goals::find_binding_goal(proof, program.module.ast[binder].span)?,
                _ => around.filter(|&goal| proof[goal].kind == GoalKind::Kind)?,
            };
            (goals::format_type(program, binder, proof[binder].actual?, Step::END), None)
        }
        _ => (
            env.format_type(Some(program.get_type(target)).filter(|&ty| ty != Types::ERROR)?),
            None,
        ),
    };
    let text = program.source().slice(span);
    let bare =
        target.entity().map_or(text, |candidate: Entity| &env.symbols[env.get_symbol(candidate)]);
    let operator = crate::syntax::is_operator(bare);
    (general != "_").then_some(())?;
    Some(NameInfo {
        span,
        name: if operator { format!("({text})") } else { text.to_owned() },
        instantiated: here.filter(|here| *here != general),
        general,
        definition_site: match target.entity() {
            Some(entity) => program.create_goal_renderer().format_entity_site(entity),
            None => {
                program.create_goal_renderer().format_site(find_definition_site(program, target)?)
            }
        },
    })
}

/// Returns the look-up goal of `goal`, if its code is only a name.
pub(super) fn find_name_lookup(proof: &Proof, goal: GoalId) -> Option<GoalId> {
    let is_name =
        matches!(proof[goal].kind, GoalKind::Lookup(_) | GoalKind::Expression | GoalKind::Pattern);
    goals::find_head_lookup(proof, goal)
        .filter(|&lookup| is_name && proof[lookup].span == proof[goal].span)
}
