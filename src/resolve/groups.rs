//! Binding groups: the order in which definitions must be checked.

use petgraph::graph::{DiGraph, NodeIndex};
use smallvec::SmallVec;

use super::{Res, ResolvedModule};
use crate::library::{Entity, ValueId};
use crate::source::{IdRange, limits};
use crate::syntax::Node;
use crate::syntax::ast::{
    Ast, BlockId, DeclId, DeclKind, NameId, PatId, PatKind, Stmt, StmtKind, TypeBinder, TypeExprId,
    TypeExprKind,
};
use rustc_hash::FxHashMap;

/// A strongly connected component of declarations.
#[derive(Clone, Debug)]
pub struct Group {
    pub decls: SmallVec<DeclId, 2>,
    pub recursive: bool,
}

impl Group {
    /// Groups `decls`, each after its dependencies and otherwise in the order given.
    /// An edge goes from the index of a declaration to that of a dependency.
    pub fn order(decls: &[DeclId], edges: &[(u32, u32)]) -> SmallVec<Self, 4> {
        let mut loops: SmallVec<bool, 16> = decls.iter().map(|_| false).collect();
        edges.iter().filter(|(from, to)| from == to).for_each(|edge| loops[edge.0 as usize] = true);
        let group = |members: &[usize]| Self {
            decls: members.iter().map(|&member| decls[member]).collect(),
            recursive: members.len() > 1 || loops[members[0]],
        };
        if edges.iter().all(|(from, to)| to <= from) {
            return (0..decls.len()).map(|member| group(&[member])).collect();
        }
        // Numbered backwards, because the search returns unrelated nodes in descending order.
        let flip = |index: usize| decls.len() - 1 - index;
        let mut graph = DiGraph::<(), ()>::with_capacity(decls.len(), edges.len());
        decls.iter().for_each(|_| _ = graph.add_node(()));
        for &(from, to) in edges {
            graph.add_edge(
                NodeIndex::new(flip(from as usize)),
                NodeIndex::new(flip(to as usize)),
                (),
            );
        }
        let components = petgraph::algo::kosaraju_scc(&graph).into_iter();
        components
            .map(|component| {
                let mut members: SmallVec<usize, 2> =
                    component.iter().map(|node| flip(node.index())).collect();
                members.sort_unstable();
                group(&members)
            })
            .collect()
    }
}

/// Returns the variables that a function or pattern binding defines.
pub fn collect_binders(ast: &Ast, decl: DeclId) -> SmallVec<NameId, 2> {
    match ast[decl].kind {
        DeclKind::Function { name, .. } => [name].into(),
        DeclKind::Pattern(pattern, _) => collect_pattern_binders(ast, pattern),
        _ => SmallVec::new(),
    }
}

/// Returns the variables that `pattern` binds.
pub fn collect_pattern_binders(ast: &Ast, pattern: PatId) -> SmallVec<NameId, 2> {
    let mut binders = SmallVec::new();
    ast.walk(Node::Pat(pattern), &mut |node| {
        let Node::Pat(pattern) = node else { return false };
        if let PatKind::Var(name) | PatKind::As(name, _) | PatKind::NPlusK(name) = ast[pattern].kind
        {
            binders.push(name);
        }
        true
    });
    binders
}

/// Returns the variables that `statements` bind, in order.
pub fn collect_statement_binders(ast: &Ast, statements: IdRange<Stmt>) -> Vec<NameId> {
    let mut binders = Vec::new();
    for statement in &ast[statements] {
        match statement.kind {
            StmtKind::Bind(pattern, _) => binders.extend(collect_pattern_binders(ast, pattern)),
            StmtKind::Let(block) => binders
                .extend(ast[ast[block].decls].iter().flat_map(|&decl| collect_binders(ast, decl))),
            StmtKind::Rec(inner) => binders
                .extend(limits::ensure_sufficient_stack(|| collect_statement_binders(ast, inner))),
            StmtKind::Expr(_) | StmtKind::Transform { .. } => {}
        }
    }
    binders
}

/// Returns whether `ty` is a partial signature.
pub fn has_wildcard(ast: &Ast, ty: TypeExprId) -> bool {
    let mut found = false;
    ast.walk(Node::Type(ty), &mut |node| {
        found |=
            matches!(node, Node::Type(part) if matches!(ast[part].kind, TypeExprKind::Wildcard | TypeExprKind::NamedWildcard(_)));
        !found
    });
    found
}

impl ResolvedModule {
    /// Returns the name and binders of a data type, synonym, family or class.
    pub fn get_type_declaration(&self, decl: DeclId) -> Option<(NameId, IdRange<TypeBinder>)> {
        match self.ast[decl].kind {
            DeclKind::Data(data) => Some((self.ast[data].name, self.ast[data].binders)),
            DeclKind::Class(class) => Some((self.ast[class].name, self.ast[class].binders)),
            DeclKind::Family(family) => Some((self.ast[family].name, self.ast[family].binders)),
            DeclKind::Synonym { name, binders, .. } => Some((name, binders)),
            _ => None,
        }
    }

    /// Returns the top-level values that a function or pattern binding defines.
    pub fn get_defined_values(&self, decl: DeclId) -> impl Iterator<Item = ValueId> {
        collect_binders(&self.ast, decl).into_iter().filter_map(|binder| {
            match self.get_res(binder) {
                Res::Value(value) => Some(value),
                _ => None,
            }
        })
    }

    /// Groups top-level declarations. `needed` returns those of a declaration's entities that cannot
    /// be used before it is checked.
    pub fn group_declarations<Needed: IntoIterator<Item = Entity>>(
        &self,
        decls: &[DeclId],
        needed: impl Fn(DeclId) -> Needed,
    ) -> Vec<Group> {
        let mut definers = FxHashMap::default();
        for (index, &decl) in decls.iter().enumerate() {
            definers.extend(needed(decl).into_iter().map(|entity| (entity, index as u32)));
        }
        let mut edges = Vec::new();
        for (index, &decl) in decls.iter().enumerate() {
            let use_count =
                self.resolution.matcher_use_counts.get(&decl).copied().unwrap_or(usize::MAX);
            let used = self
                .get_uses(decl)
                .iter()
                .take(use_count)
                .filter_map(|entity| definers.get(entity));
            edges.extend(used.map(|&definer| (index as u32, definer)));
        }
        Group::order(decls, &edges).into_vec()
    }

    /// Returns the binding groups of a local block.
    pub fn get_block_groups(&self, block: BlockId) -> &[Group] {
        &self.resolution.groups[self.resolution.block_groups.get(block)]
    }
}
