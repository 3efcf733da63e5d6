//! Resolves the declarations of a `let` or a `where`.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::locals::OpenBlock;
use super::{Group, Res, Resolver, ScopeErrorKind, has_wildcard};
use crate::source::{IdRange, Symbol};
use crate::syntax::ast::{BlockId, Clause, Decl, DeclId, DeclKind, NameId, PatId, TypeExprId};

/// The signature of each name that has one.
pub(super) type Signatures = FxHashMap<Symbol, TypeExprId>;

impl Resolver<'_> {
    /// Resolves `block`, and leaves its variables in scope.
    pub(super) fn resolve_block(&mut self, block: BlockId) {
        let decls = self.ast[block].decls;
        let since = self.locals.stack.len();
        let depth = self.locals.blocks.len() as u32;
        let mut bindings = SmallVec::<DeclId, 8>::new();
        for decl in decls.ids() {
            let decl = self.ast[decl];
            let first = self.locals.stack.len();
            match self.ast[decl].kind {
                DeclKind::Function { name, .. } => self.bind_variable(name, Some(since)),
                DeclKind::Pattern(pattern, _) => self.resolve_binding_pattern(pattern, Some(since)),
                _ => continue,
            }
            let definer = Some((depth, bindings.len() as u32));
            self.locals.stack[first..].iter_mut().for_each(|local| local.definer = definer);
            bindings.push(decl);
        }
        let mut signatures = Signatures::default();
        if bindings.len() < decls.len() {
            decls.ids().for_each(|decl| {
                self.resolve_local_annotation(self.ast[decl], since, &mut signatures)
            });
            self.resolve_implicit_bindings(decls, !bindings.is_empty());
        }
        self.locals.blocks.push(OpenBlock::default());
        for (index, &decl) in bindings.iter().enumerate() {
            self.locals.blocks[depth as usize].current = index as u32;
            self.resolve_right_side(decl, self.find_signature(decl, &signatures));
        }
        let edges = self.locals.blocks.pop().unwrap_or_default().edges;
        self.locals.stack[since..].iter_mut().for_each(|local| local.definer = None);
        let groups = self.resolution.groups.add_all(Group::order(&bindings, &edges));
        self.resolution.block_groups.set(block, groups);
    }

    /// Resolves the pattern of a pattern binding, which cannot bind type variables.
    pub(super) fn resolve_binding_pattern(&mut self, pattern: PatId, since: Option<usize>) {
        let start = self.type_variables.bound.len();
        self.type_variables.pattern_start = start;
        self.resolve_pattern(pattern, since);
        let is_wildcard = |symbol| {
            self.resolution.has_named_wildcards && self.env.symbols[symbol].starts_with('_')
        };
        if let Some(&(_, binder)) =
            self.type_variables.bound[start..].iter().find(|binding| !is_wildcard(binding.0))
        {
            self.report_name_error(binder, ScopeErrorKind::BindsTypeVariable);
        }
        self.type_variables.bound.truncate(start);
    }

    /// Returns the one of `signatures` that belongs to `decl`, if that is a function.
    pub(super) fn find_signature(
        &self,
        decl: DeclId,
        signatures: &Signatures,
    ) -> Option<TypeExprId> {
        let DeclKind::Function { name, .. } = self.ast[decl].kind else { return None };
        signatures.get(&self.ast[name].symbol).copied()
    }

    /// Resolves the equations or the body of a binding, in the scope of its `signature`.
    pub(super) fn resolve_right_side(&mut self, decl: DeclId, signature: Option<TypeExprId>) {
        match self.ast[decl].kind {
            DeclKind::Function { name, clauses } => self.with_scope(|this| {
                if let Some(signature) = signature {
                    this.enter_signature(signature);
                }
                this.resolve_equations(name, clauses);
            }),
            DeclKind::Pattern(_, body) => self.resolve_body(body),
            _ => {}
        }
    }

    /// Resolves the `clauses` that define `name`.
    pub(super) fn resolve_equations(&mut self, name: NameId, clauses: IdRange<Clause>) {
        for clause in clauses.ids() {
            if let Some(occurrence) = self.ast[clause].name {
                self.set_res(occurrence, self.get_res(name));
            }
        }
        self.resolve_clauses(clauses);
    }

    /// Resolves a signature, fixity or pragma for the variables with an index of at least `since`.
    fn resolve_local_annotation(
        &mut self,
        decl: DeclId,
        since: usize,
        signatures: &mut Signatures,
    ) {
        let kind = self.ast[decl].kind;
        let Some((names, what)) = self.resolve_annotation_types(kind, true) else { return };
        for name in names.ids() {
            let name = self.ast[name];
            let symbol = self.ast[name].symbol;
            let Some(local) = self.locals.find_since(symbol, since) else {
                self.report_name_error(name, |name| ScopeErrorKind::Unaccompanied { name, what });
                continue;
            };
            let repeated = match kind {
                DeclKind::Signature(_, ty) => {
                    local.signed = !has_wildcard(self.ast, ty);
                    signatures.insert(symbol, ty).is_some()
                }
                DeclKind::Fixity(fixity, ..) => local.fixity.replace(fixity).is_some(),
                _ => false,
            };
            let binder = local.binder;
            self.set_res(name, Res::Local(binder));
            if repeated {
                self.report_name_error(name, |name| ScopeErrorKind::Repeated { name, what });
            }
        }
    }

    /// Resolves the types of a signature or pragma. Returns the names that it applies to, and its description.
    pub(super) fn resolve_annotation_types(
        &mut self,
        kind: DeclKind,
        allows_wildcards: bool,
    ) -> Option<(IdRange<NameId>, &'static str)> {
        match kind {
            DeclKind::Signature(names, ty) if allows_wildcards => {
                self.with_named_wildcards(|this| this.resolve_signature(ty));
                Some((names, "signature"))
            }
            DeclKind::Signature(names, ty) | DeclKind::PatternSignature(names, ty) => {
                self.resolve_signature(ty);
                Some((names, "signature"))
            }
            DeclKind::DefaultSignature(names, ty) => {
                self.resolve_signature(ty);
                Some((names, "default signature"))
            }
            DeclKind::Pragma(names, types) => {
                types.ids().for_each(|ty| self.resolve_signature(self.ast[ty]));
                Some((names, "pragma"))
            }
            DeclKind::Fixity(_, names, _) => Some((names, "fixity declaration")),
            _ => None,
        }
    }

    fn resolve_implicit_bindings(&mut self, decls: IdRange<DeclId>, mixed: bool) {
        for decl in decls.ids() {
            let Decl { kind: DeclKind::Implicit(_, value), span } = self.ast[self.ast[decl]] else {
                continue;
            };
            self.resolve_expr(value);
            if mixed {
                self.report_error(span, ScopeErrorKind::MixedImplicit);
            }
        }
    }
}
