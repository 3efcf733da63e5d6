//! The types and constructors that are syntax: functions, lists, tuples, literals, equality and
//! implicit parameters.

use rustc_hash::FxHashMap;

use super::{
    Class, Constructor, DefinitionSite, FunDep, GlobalEnv, Known, KnownConstructor, TyConFlavour,
    TyConInfo, ValueId, ValueKind,
};
use crate::interface::model::{Role, TypeLiteral, Visibility};
use crate::source::{IdRange, Symbol};
use crate::syntax::ast::{Associativity, Fixity};
use crate::types::{Arguments, Notation, TupleSort, TyConId, TyVar, Type, TypeKind, Types};

#[derive(Default)]
pub(super) struct BuiltIns {
    values: FxHashMap<Symbol, ValueId>,
    types: FxHashMap<Symbol, TyConId>,
    tuples: FxHashMap<(TupleSort, usize), TyConId>,
    literals: FxHashMap<TypeLiteral, TyConId>,
    pub promoted: FxHashMap<ValueId, TyConId>,
}

/// Returns the sort and size of the tuple constructor `name`, such as `(,)` or `(#|#)`.
fn parse_tuple_name(name: &str) -> Option<(TupleSort, usize)> {
    let inner = name.strip_prefix('(')?.strip_suffix(')')?;
    let (sort, separators) = match inner.as_bytes() {
        [b'#', b'|', .., b'#'] => (TupleSort::UnboxedSum, inner.trim_matches('#')),
        [b'#', .., b'#'] => (TupleSort::Unboxed, inner.trim_matches('#')),
        [b'%', .., b'%'] => (TupleSort::Constraint, inner.trim_matches('%')),
        _ => (TupleSort::Boxed, inner),
    };
    Some((sort, separators.len() + usize::from(!matches!(separators, "" | "_"))))
}

fn format_tuple_name(sort: TupleSort, size: usize) -> String {
    let separator = if sort == TupleSort::UnboxedSum { "|" } else { "," };
    let separators =
        if size == 1 { "_".to_owned() } else { separator.repeat(size.saturating_sub(1)) };
    match sort {
        TupleSort::Boxed | TupleSort::Promoted => format!("({separators})"),
        TupleSort::Constraint => format!("(%{separators}%)"),
        TupleSort::Unboxed | TupleSort::UnboxedSum => format!("(#{separators}#)"),
    }
}

impl GlobalEnv {
    pub(super) fn define_built_in_types(&mut self) {
        for index in 0..Types::BUILT_IN.len() {
            self.definitions.push(TyConInfo::new(
                DefinitionSite::BuiltIn,
                Types::STAR,
                TyConFlavour::ABSTRACT,
            ));
            let con = TyConId::new(index);
            self.built_ins.types.insert(self.types.cons[con].name, con);
        }
        self.set_built_in_kind(Types::ARROW, 2, Types::STAR, Types::STAR);
        let params = self.set_built_in_kind(Types::LIST, 1, Types::STAR, Types::STAR);
        let element = self.types.new_ty_var_nodes(params)[0];
        let list = self.types.new_list(element);
        let nil = self.define_constructor("[]", list, params, &[]);
        let cons = self.define_constructor(":", list, params, &[element, list]);
        self.values[cons].fixity = Fixity { associativity: Associativity::Right, precedence: 5 };
        self.get_ty_con_mut(Types::LIST).flavour =
            TyConFlavour::Data { newtype: false, constructors: vec![nil, cons] };
        for (con, kind_count) in [(Types::EQUAL, 1), (Types::HETEROGENEOUS_EQUAL, 2)] {
            let params =
                self.new_dependent_params(kind_count, Types::STAR, 2, |_, kinds, index| {
                    kinds[index % kind_count]
                });
            let kind = self.types.new_ty_con_kind(params, Types::CONSTRAINT_KIND);
            let info = self.get_ty_con_mut(con);
            (info.kind, info.params, info.flavour) =
                (kind, params, TyConFlavour::Class(Box::default()));
            info.fixity = Fixity { associativity: Associativity::None, precedence: 4 };
        }
    }

    /// Returns `invisible_count` specified parameters of `invisible_kind`, and then `visible_count`
    /// required ones, whose kinds `get_kind` computes from the former and the index.
    fn new_dependent_params(
        &mut self,
        invisible_count: usize,
        invisible_kind: Type,
        visible_count: usize,
        get_kind: impl Fn(&mut Self, &[Type], usize) -> Type,
    ) -> IdRange<TyVar> {
        let param = TyVar::new_generated(None, invisible_kind);
        let params =
            self.types.params.add_all(std::iter::repeat_n(param, invisible_count + visible_count));
        let invisible = self.types.new_ty_var_nodes(params.slice(0, invisible_count));
        for (index, param) in params.ids().skip(invisible_count).enumerate() {
            let kind = get_kind(self, &invisible, index);
            self.types.params[param] =
                TyVar { visibility: Visibility::Required, ..TyVar::new_generated(None, kind) };
        }
        params
    }

    /// Gives `con` `arity` representational parameters of `param_kind`, and returns them.
    fn set_built_in_kind(
        &mut self,
        con: TyConId,
        arity: usize,
        param_kind: Type,
        result: Type,
    ) -> IdRange<TyVar> {
        let params = self.new_dependent_params(0, param_kind, arity, |_, _, _| param_kind);
        let kind = self.types.new_functions(&vec![param_kind; arity], result);
        let info = self.get_ty_con_mut(con);
        (info.kind, info.params, info.roles) =
            (kind, params, Some(vec![Role::Representational; arity]));
        params
    }

    fn define_constructor(
        &mut self,
        name: &str,
        result: Type,
        params: IdRange<TyVar>,
        fields: &[Type],
    ) -> ValueId {
        let body = self.types.new_functions(fields, result);
        let ty = self.types.new_forall(params, &[], body);
        let ty = self.types.specialise_scheme(self.types.get_scheme(ty), &[], 0);
        let inferred_count = params.len() - self.types.split_app(result).1.len();
        for (index, param) in self.types.get_scheme(ty).params.ids().enumerate() {
            let visibility =
                if index < inferred_count { Visibility::Inferred } else { Visibility::Specified };
            self.types.params[param].visibility = visibility;
        }
        let info = Constructor {
            strict: vec![false; fields.len()],
            universals: params.len(),
            ..Constructor::default()
        };
        let name = self.symbols.intern(name);
        let value = self.declare_value(
            name,
            DefinitionSite::BuiltIn,
            ValueKind::Constructor(Box::new(info)),
        );
        (self.values[value].ty, self.values[value].parent) = (ty, self.types.get_head_con(result));
        self.built_ins.values.insert(name, value);
        value
    }

    /// Returns the constructor of tuples of `sort` with `size` components.
    pub fn get_tuple_con(&mut self, sort: TupleSort, size: usize) -> TyConId {
        if let Some(&con) = self.built_ins.tuples.get(&(sort, size)) {
            return con;
        }
        if sort == TupleSort::Promoted {
            let tuple = self.get_tuple_con(TupleSort::Boxed, size);
            let constructor = self.load_constructors(tuple)[0];
            return self.get_promoted_con(constructor);
        }
        let name = format_tuple_name(sort, size);
        let symbol = self.symbols.intern(&name);
        let con = self.declare_type(symbol, DefinitionSite::BuiltIn, TyConFlavour::ABSTRACT);
        self.types.cons[con].notation = Notation::Tuple(sort, size as u32);
        self.built_ins.tuples.insert((sort, size), con);
        let params = match sort {
            TupleSort::Constraint => {
                self.set_built_in_kind(con, size, Types::CONSTRAINT_KIND, Types::CONSTRAINT_KIND)
            }
            TupleSort::Unboxed | TupleSort::UnboxedSum => self.set_unboxed_kind(con, sort, size),
            _ => self.set_built_in_kind(con, size, Types::STAR, Types::STAR),
        };
        if matches!(sort, TupleSort::Boxed | TupleSort::Unboxed) {
            let arguments = self.types.new_ty_var_nodes(params);
            let result = self.apply_ty_con(con, &arguments);
            let constructor =
                self.define_constructor(&name, result, params, &arguments[params.len() - size..]);
            self.get_ty_con_mut(con).flavour =
                TyConFlavour::Data { newtype: false, constructors: vec![constructor] };
        }
        con
    }

    /// `(#,#) :: forall r s. TYPE r -> TYPE s -> TYPE (TupleRep [r, s])`.
    fn set_unboxed_kind(&mut self, con: TyConId, sort: TupleSort, size: usize) -> IdRange<TyVar> {
        self.has_unlifted_types = true;
        let representation_kind = self.get_known_type(Known::RuntimeRep);
        let params = self.new_dependent_params(
            size,
            representation_kind,
            size,
            |this, representations, index| this.new_value_kind(representations[index]),
        );
        let representations = self.types.new_ty_var_nodes(params.slice(0, size));
        let list = self.new_promoted_list(&representations, representation_kind);
        let constructor = if sort == TupleSort::Unboxed {
            KnownConstructor::TupleRep
        } else {
            KnownConstructor::SumRep
        };
        let constructor = self.get_promoted_type(constructor);
        let representation = self.types.new_app(constructor, list);
        let result = self.new_value_kind(representation);
        let kind = self.types.new_ty_con_kind(params, result);
        let roles = [Role::Nominal, Role::Representational].map(|role| vec![role; size]).concat();
        let info = self.get_ty_con_mut(con);
        (info.kind, info.params, info.roles) = (kind, params, Some(roles));
        params
    }

    /// Returns the boxed tuple of `components`.
    pub fn new_tuple(&mut self, components: &[Type]) -> Type {
        let con = self.get_tuple_con(TupleSort::Boxed, components.len());
        self.types.new_apps(self.types.get_con_type(con), components)
    }

    /// Returns the tuple of `sort` with the `invisible` arguments and the `components`.
    pub fn new_tuple_of(
        &mut self,
        sort: TupleSort,
        invisible: &[Type],
        components: &[Type],
    ) -> Type {
        let con = self.get_tuple_con(sort, components.len());
        let head = self.types.add_node(TypeKind::Con(con));
        let head =
            invisible.iter().fold(head, |head, &argument| self.types.new_kind_app(head, argument));
        self.types.new_apps(head, components)
    }

    pub fn new_promoted_tuple(&mut self, components: &[Type], kinds: &[Type]) -> Type {
        self.new_tuple_of(TupleSort::Promoted, kinds, components)
    }

    /// Returns `'[elements]`, whose elements have `kind`.
    pub fn new_promoted_list(&mut self, elements: &[Type], kind: Type) -> Type {
        let constructors = self.load_constructors(Types::LIST);
        let [nil, cons] = [constructors[0], constructors[1]].map(|constructor| {
            let con = self.get_promoted_con(constructor);
            self.types.new_kind_app(self.types.get_con_type(con), kind)
        });
        elements.iter().rfold(nil, |rest, &element| self.types.new_apps(cons, &[element, rest]))
    }

    pub fn new_literal(&mut self, literal: TypeLiteral) -> Type {
        let con = self.built_ins.literals.get(&literal).copied().unwrap_or_else(|| {
            let (text, kind) = match literal {
                TypeLiteral::Natural(digits) => (digits.to_string(), Known::Natural),
                TypeLiteral::Symbol(text) => (format!("{:?}", text.as_str()), Known::Symbol),
                TypeLiteral::Char(character) => (format!("{character:?}"), Known::Char),
            };
            let name = self.symbols.intern(&text);
            let con = self.declare_type(name, DefinitionSite::BuiltIn, TyConFlavour::ABSTRACT);
            self.get_ty_con_mut(con).kind = self.get_known_type(kind);
            self.types.cons[con].notation = Notation::Literal(literal);
            self.built_ins.literals.insert(literal, con);
            con
        });
        self.types.add_node(TypeKind::Con(con))
    }

    /// Returns the constructor `name`, if it is built-in syntax.
    pub fn built_in_value(&mut self, name: Symbol) -> Option<ValueId> {
        if let Some((sort, size)) = parse_tuple_name(&self.symbols[name]) {
            self.get_tuple_con(sort, size);
        }
        self.built_ins.values.get(&name).copied()
    }

    /// Returns the type constructor `name`, if it is built in.
    pub fn built_in_type(&mut self, name: Symbol) -> Option<TyConId> {
        match parse_tuple_name(&self.symbols[name]) {
            Some((sort, size)) => Some(self.get_tuple_con(sort, size)),
            None if self.symbols[name].starts_with('?') => {
                Some(self.get_implicit_parameter_class(name))
            }
            None => self.built_ins.types.get(&name).copied(),
        }
    }

    /// Each implicit parameter is a class whose one argument is always determined.
    fn get_implicit_parameter_class(&mut self, name: Symbol) -> TyConId {
        self.built_ins.types.get(&name).copied().unwrap_or_else(|| {
            let class = Class {
                fun_deps: vec![FunDep { from: Vec::new(), to: vec![0] }],
                ..Class::default()
            };
            let con = self.declare_type(
                name,
                DefinitionSite::BuiltIn,
                TyConFlavour::Class(Box::new(class)),
            );
            self.set_built_in_kind(con, 1, Types::STAR, Types::CONSTRAINT_KIND);
            self.built_ins.types.insert(name, con);
            con
        })
    }

    /// Returns the constraint `?name :: ty`.
    pub fn new_implicit_parameter(&mut self, name: Symbol, ty: Type) -> Type {
        let class = self.get_implicit_parameter_class(name);
        self.types.new_app(self.types.get_con_type(class), ty)
    }

    pub fn is_implicit_parameter(&self, class: TyConId) -> bool {
        self.get_ty_con(class).site == DefinitionSite::BuiltIn
            && self.get_type_name(class).starts_with('?')
    }

    /// Returns whether `constraint` is an implicit parameter of type `CallStack` or `ExceptionContext`,
    /// which always holds.
    #[inline]
    pub fn is_defaulted_parameter(&self, constraint: Type) -> bool {
        let TypeKind::Apply(class, ty) = self.types.get_kind(constraint) else { return false };
        matches!(self.types.get_kind(ty), TypeKind::Con(con) if matches!(self.as_known(con), Some(Known::CallStack | Known::ExceptionContext)))
            && self.types.get_head_con(class).is_some_and(|class| self.is_implicit_parameter(class))
    }

    /// Returns `left ~ right`.
    pub fn new_equality(&mut self, left: Type, right: Type) -> Type {
        self.apply_homogeneous(Types::EQUAL, left, right)
    }

    /// Returns `Coercible from to`.
    pub fn new_coercible(&mut self, from: Type, to: Type) -> Type {
        let class = self.load_known(Known::Coercible);
        self.apply_homogeneous(class, from, to)
    }

    fn apply_homogeneous(&mut self, class: TyConId, left: Type, right: Type) -> Type {
        let is_open = matches!(self.types.get_kind(left), TypeKind::MetaVar(var) if self.types.meta_vars[var].kind.is_none());
        let kind = self.compute_kind(if is_open { right } else { left });
        let arguments = Arguments::from([kind, left, right]);
        self.apply_ty_con(class, &arguments)
    }
}
