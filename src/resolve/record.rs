//! Resolves field names, and expands each `..` to the fields that it stands for.

use rustc_hash::FxHashSet;

use super::scope::Candidates;
use super::{Res, Resolver, ScopeErrorKind, UncheckedReason};
use crate::library::{Constructor, Entity, ValueId};
use crate::source::{IdRange, Span};
use crate::syntax::ast::{
    ArenaNode, Expr, ExprId, ExprKind, Field, Name, NameId, Pat, PatId, PatKind,
};
use crate::syntax::{Extension, Node};

impl Resolver<'_> {
    fn get_constructor(&self, con: NameId) -> Option<&Constructor> {
        let Res::Value(value) = self.get_res(con) else { return None };
        self.env.get_constructor(value)
    }

    /// Reports `con`, which an expression uses, if it is a unidirectional pattern synonym.
    pub(super) fn check_bidirectional(&mut self, con: NameId) {
        if self.get_constructor(con).is_some_and(|info| info.is_unidirectional)
            && !self.stage.allows_unbound_variables()
        {
            self.report_invalid_name(
                con,
                "is a unidirectional pattern synonym, so it cannot build a value",
            );
        }
    }

    /// Returns the fields that `name` can refer to or, if there is none, the other values.
    fn find_field_candidates(&mut self, name: NameId) -> Candidates {
        let all = self.find_candidates(name, false);
        let fields: Candidates =
            all.iter().copied().filter(|&entity| self.is_field(entity)).collect();
        if fields.is_empty() { all } else { fields }
    }

    /// Adds the field that `name` resolved to to `seen`. Reports it if it is not a field, or is a repeat.
    fn check_field(&mut self, name: NameId, seen: &mut FxHashSet<ValueId>) {
        let Res::Value(value) = self.get_res(name) else { return };
        if !self.is_field(Entity::Value(value)) {
            self.report_name_error(name, ScopeErrorKind::NotAField);
        } else if !seen.insert(value) {
            self.report_name_error(name, ScopeErrorKind::FieldTwice);
        } else {
            return;
        }
        self.set_res(name, Res::Unresolved);
    }

    /// Resolves the field `name` in a construction or a pattern of `con`.
    fn resolve_constructor_field(&mut self, con: NameId, name: NameId) {
        let Name { symbol, qualifier, .. } = self.ast[name];
        let constructor = self.get_constructor(con);
        let is_known = constructor.is_some();
        let own = constructor
            .and_then(|info| Some(Entity::Value(info.fields[*info.positions.get(&symbol)?])));
        let mut candidates = self.find_field_candidates(name);
        if self.extensions.has(Extension::DisambiguateRecordFields) {
            match own {
                Some(own)
                    if candidates.contains(&own)
                        || qualifier.is_none() && self.resolution.scope.contains(own, self.env) =>
                {
                    candidates = [own].into()
                }
                // Any field of an unknown constructor may be meant.
                None if !is_known && candidates.len() != 1 => return,
                _ => {}
            }
        }
        if let Some(field) = self.resolve_among(name, false, &candidates).entity()
            && is_known
            && own != Some(field)
        {
            let constructor = self.format_name_text(con);
            self.report_name_error(name, |name| ScopeErrorKind::NoSuchField { name, constructor });
            self.set_res(name, Res::Unresolved);
        }
    }

    /// Resolves the fields of the record `update`. Where names are duplicated, the fields must all
    /// belong to one constructor; if those of several types do, inference chooses among them.
    pub(super) fn resolve_update_fields(&mut self, update: ExprId, fields: IdRange<Field<ExprId>>) {
        let names: Vec<_> = self.ast[fields].iter().map(|field| field.name).collect();
        let mut candidates = Vec::new();
        for &name in &names {
            let (all, fields) =
                (self.find_candidates(name, false), self.find_field_candidates(name));
            if all.len() > fields.len() && !self.extensions.has(Extension::DisambiguateRecordFields)
            {
                self.select_candidate(name, false, &all);
            }
            candidates.push(fields);
        }
        let are_fields = candidates
            .iter()
            .all(|entities| entities.first().is_some_and(|&entity| self.is_field(entity)));
        if are_fields && candidates.iter().any(|entities| entities.len() > 1) {
            let sets = self.find_field_sets(&names, &candidates);
            match &sets[..] {
                [only] => {
                    candidates = only.iter().map(|&field| [Entity::Value(field)].into()).collect()
                }
                [] => {
                    return self
                        .report_error(self.ast[update].span, ScopeErrorKind::NoCommonConstructor);
                }
                _ => {
                    let own = sets
                        .iter()
                        .flatten()
                        .map(|&field| Entity::Value(field))
                        .filter(|&field| self.env.is_own_entity(field));
                    self.resolution.uses.add_all(own);
                    self.resolution.ambiguous_updates.insert(update, sets);
                    return;
                }
            }
        }
        let mut seen = FxHashSet::default();
        for (name, candidates) in names.into_iter().zip(candidates) {
            self.resolve_among(name, false, &candidates);
            self.check_field(name, &mut seen);
        }
    }

    /// Returns each distinct choice of one of its `candidates` for every one of `names` such that
    /// some constructor has all the chosen fields.
    fn find_field_sets(
        &mut self,
        names: &[NameId],
        candidates: &[Candidates],
    ) -> Vec<Vec<ValueId>> {
        let mut sets = Vec::new();
        for &first in &candidates[0] {
            let Entity::Value(first) = first else { continue };
            for constructor in self.env.values[first].constructors.clone() {
                self.env.load_value(constructor);
                let Some(info) = self.env.get_constructor(constructor) else { continue };
                let fields = names.iter().zip(candidates).map(|(&name, candidates)| {
                    let field = info.fields[*info.positions.get(&self.ast[name].symbol)?];
                    candidates.contains(&Entity::Value(field)).then_some(field)
                });
                if let Some(set) = fields.collect() {
                    sets.push(set);
                    break;
                }
            }
        }
        sets
    }

    /// Resolves `con` and its `fields`. Returns them with one more for each field that `wildcard`
    /// stands for and for which `create_value` returns a value.
    fn resolve_fields<T: Copy>(
        &mut self,
        con: NameId,
        fields: IdRange<Field<T>>,
        wildcard: Option<Span>,
        create_value: impl Fn(&mut Self, Name) -> Option<T>,
    ) -> IdRange<Field<T>>
    where
        Field<T>: ArenaNode,
    {
        self.resolve_global(con, false);
        let mut mentioned = FxHashSet::default();
        for field in fields.ids() {
            let name = self.ast[field].name;
            // An earlier call of `expand_wildcards` has resolved the fields that it added.
            if Some(self.ast[name].span) != wildcard {
                self.resolve_constructor_field(con, name);
            }
            self.check_field(name, &mut mentioned);
        }
        let Some(span) = wildcard else { return fields };
        let Some(info) = self.get_constructor(con) else {
            self.has_unknown_binders = true;
            self.mark_unchecked(span, UncheckedReason::Error);
            return fields;
        };
        let own_fields = info.fields.clone();
        if own_fields.is_empty() && !info.strict.is_empty() {
            self.report_name_error(con, ScopeErrorKind::WildcardWithoutFields);
        }
        let mut expanded = self.ast[fields].to_vec();
        for field in own_fields {
            let name = Name { symbol: self.env.values[field].name, qualifier: None, span };
            if !mentioned.contains(&field)
                && self.resolution.scope.contains(Entity::Value(field), self.env)
                && let Some(value) = create_value(self, name)
            {
                let name = self.ast.add(name);
                self.record_use(name, Entity::Value(field));
                expanded.push(Field { name, value });
            }
        }
        self.ast.add_all(expanded)
    }

    /// Resolves the field names of the record `pattern`, and returns its fields with `..` expanded.
    pub(super) fn resolve_pattern_fields(
        &mut self,
        pattern: PatId,
        con: NameId,
        fields: IdRange<Field<PatId>>,
        wildcard: Option<Span>,
    ) -> IdRange<Field<PatId>> {
        let fields = self.resolve_fields(con, fields, wildcard, |this, name| {
            let kind = PatKind::Var(this.ast.add(name));
            Some(this.ast.add(Pat { kind, span: name.span }))
        });
        self.ast[pattern].kind = PatKind::Record { con, fields, wildcard };
        fields
    }

    /// Expands each `..` in `root`, whose variables are needed before it is resolved. Returns
    /// whether all of its variables are known. Errors are left for its resolution to report.
    pub(super) fn expand_wildcards(&mut self, root: PatId) -> bool {
        let (mut patterns, mut are_binders_known) = (Vec::new(), true);
        self.ast.walk(Node::Pat(root), &mut |node| {
            let Node::Pat(pattern) = node else { return false };
            patterns.push(pattern);
            true
        });
        let error_count = self.errors.len();
        for pattern in patterns {
            match self.ast[pattern].kind {
                PatKind::Record { con, fields, wildcard: wildcard @ Some(_) } => {
                    self.resolve_pattern_fields(pattern, con, fields, wildcard);
                    are_binders_known &= self.get_constructor(con).is_some();
                }
                PatKind::Splice(_) => are_binders_known = false,
                _ => {}
            }
        }
        self.errors.truncate(error_count);
        are_binders_known
    }

    pub(super) fn resolve_construction(
        &mut self,
        expr: ExprId,
        con: NameId,
        fields: IdRange<Field<ExprId>>,
        wildcard: Option<Span>,
    ) {
        let fields = self.resolve_fields(con, fields, wildcard, |this, name| {
            this.locals.find_since(name.symbol, 0)?;
            let kind = ExprKind::Var(this.ast.add(name));
            Some(this.ast.add(Expr { kind, span: name.span }))
        });
        self.check_bidirectional(con);
        self.ast[expr].kind = ExprKind::Construct { con, fields, wildcard };
        fields.ids().for_each(|field| self.resolve_expr(self.ast[field].value));
    }
}
