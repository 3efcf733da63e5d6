//! The types of the optics, classes and instances that the modelled splices generate.

use super::{InferenceContext, Pass};
use crate::interface::model::Visibility;
use crate::library::{Entity, FunDep, TyConFlavour, ValueId};
use crate::resolve::{Generated, SpliceModel};
use crate::source::{IdRange, Span};
use crate::types::{Arguments, TyConId, TyVar, Type, Types, Variable, VariableSet};

/// What an optic focuses on in `source`, a data type applied to variables.
struct Focus {
    source: Type,
    target: Type,
    /// The variables of `source` that occur outside the target, and so cannot change.
    fixed: VariableSet,
    /// The name of the library's type synonym for this kind of optic.
    optic: &'static str,
}

impl InferenceContext<'_> {
    /// Declares the entities and instances of the splice at `span`.
    pub(super) fn declare_generated(&mut self, model: &SpliceModel, span: Span) {
        for (ty, generated) in &model.declarations {
            if let Some(class) = generated.get_class() {
                self.pending_ty_cons.remove(&class);
            }
            if self.pass == Pass::First
                && self.declare_generated_entity(model.library, *ty, generated, span).is_none()
            {
                self.mark_unsupported(span, "splices for existential or polymorphic fields");
                self.solver.env.instances.uncertain.insert(None);
            }
        }
    }

    fn declare_generated_entity(
        &mut self,
        library: &'static str,
        ty: TyConId,
        generated: &Generated,
        span: Span,
    ) -> Option<()> {
        let params = self.solver.env.get_ty_con(ty).params;
        let arguments = self.types().new_ty_var_nodes(params);
        let source = self.solver.env.new_raw_application(ty, &arguments);
        match *generated {
            Generated::FieldOptic { optic, field } => {
                let focus = self.focus_on_field(library, ty, source, field)?;
                self.solver.env.values[optic].ty = self.build_changing_optic(library, focus)?;
            }
            Generated::Prism { optic, constructor } => {
                let focus = self.focus_on_constructor(ty, source, constructor)?;
                self.solver.env.values[optic].ty = self.build_changing_optic(library, focus)?;
            }
            Generated::ClassyClass { class, ref fields } => {
                let mut targets = vec![("Lens", source)];
                for &field in fields {
                    let focus = self.focus_on_field(library, ty, source, field)?;
                    targets.push((focus.optic, focus.target));
                }
                self.define_optic_class(library, class, params, &targets)?;
                self.add_generated_instance(
                    class,
                    &[&[source], &arguments[..]].concat(),
                    &[],
                    span,
                );
            }
            Generated::FieldClass { class, field } => {
                let optic = self.focus_on_field(library, ty, source, field)?.optic;
                let target = self.add_generated_params("a", IdRange::EMPTY);
                let target_type = self.types().new_ty_var_nodes(target)[0];
                self.define_optic_class(library, class, target, &[(optic, target_type)])?;
            }
            Generated::FieldInstance { class, field } => {
                let target = self.focus_on_field(library, ty, source, field)?.target;
                (self.solver.env.get_ty_con(class).params.len() == 2).then_some(())?;
                self.add_generated_instance(class, &[source, target], &[], span);
            }
            Generated::Instance(name) => {
                let class = self.find_library_type(library, name)?;
                let env = &mut *self.solver.env;
                let visible = env.types.split_app(source).1;
                let is_value_type = |&argument: &Type| {
                    let kind = env.compute_kind(argument);
                    env.is_lifted_kind(kind)
                };
                let constrained: Arguments = visible.into_iter().filter(is_value_type).collect();
                let context: Arguments = constrained
                    .into_iter()
                    .map(|argument| env.apply_unary_class(class, argument))
                    .collect();
                self.add_generated_instance(class, &[source], &context, span);
            }
        }
        Some(())
    }

    fn find_library_type(&mut self, module: &str, name: &str) -> Option<TyConId> {
        let env = &mut *self.solver.env;
        let (module, name) = (env.symbols.intern(module), env.symbols.intern(name));
        let Entity::Type(con) = env.find_library_export(module, name, true)?.entity else {
            return None;
        };
        env.load_type(con);
        Some(con)
    }

    /// Returns the field types of `constructor` when it builds `source`, if it is a plain constructor
    /// without polymorphic fields.
    fn instantiate_fields(&mut self, constructor: ValueId, source: Type) -> Option<Arguments> {
        let env = &mut *self.solver.env;
        let arity = env
            .get_constructor(constructor)
            .filter(|_| env.is_vanilla_constructor(constructor))?
            .strict
            .len();
        let scheme = env.types.get_scheme(env.values[constructor].ty);
        let (fields, result) = env.types.split_functions(scheme.body, arity);
        let mut arguments = vec![None; scheme.params.len()];
        env.types.match_type(result, source, scheme.params, &mut arguments).then_some(())?;
        let arguments: Arguments = arguments.into_iter().collect::<Option<_>>()?;
        Some(
            fields
                .into_iter()
                .map(|field| env.types.substitute(field, scheme.params, &arguments))
                .collect(),
        )
    }

    /// A field of every constructor has a lens, and another a traversal. For the only field of the
    /// only constructor, `lens` makes an isomorphism.
    fn focus_on_field(
        &mut self,
        library: &str,
        ty: TyConId,
        source: Type,
        field: ValueId,
    ) -> Option<Focus> {
        let constructors = self.solver.env.load_constructors(ty);
        let (mut targets, mut fixed, mut field_count) = (Vec::new(), VariableSet::default(), 0);
        for &constructor in &constructors {
            let types = self.instantiate_fields(constructor, source)?;
            let env = &*self.solver.env;
            let position =
                env.get_constructor(constructor)?.positions.get(&env.values[field].name).copied();
            field_count += types.len();
            for (index, ty) in types.into_iter().enumerate() {
                if position == Some(index) {
                    targets.push(ty)
                } else {
                    env.types.collect_variables(ty, &mut fixed)
                }
            }
        }
        let optic = match targets.len() == constructors.len() {
            true if field_count == 1 && library == "Control.Lens" => "Iso",
            true => "Lens",
            false => "Traversal",
        };
        let target = targets.first().copied().filter(|&target| !self.has_visible_forall(target))?;
        Some(Focus { source, target, fixed, optic })
    }

    /// The only constructor has an isomorphism, and another a prism, to the tuple of its fields.
    fn focus_on_constructor(
        &mut self,
        ty: TyConId,
        source: Type,
        constructor: ValueId,
    ) -> Option<Focus> {
        let (constructors, mut fixed) =
            (self.solver.env.load_constructors(ty), VariableSet::default());
        for &other in constructors.iter().filter(|&&other| other != constructor) {
            self.instantiate_fields(other, source)?
                .into_iter()
                .for_each(|ty| self.solver.env.types.collect_variables(ty, &mut fixed));
        }
        let target = match self.instantiate_fields(constructor, source)?[..] {
            [only] => only,
            ref fields => self.solver.env.new_tuple(fields),
        };
        let optic = if constructors.len() == 1 { "Iso" } else { "Prism" };
        (!self.has_visible_forall(target)).then_some(Focus { source, target, fixed, optic })
    }

    /// Returns `forall variables. context => body` over all the variables of `body` and `context`.
    fn quantify_all(&mut self, context: &[Type], body: Type) -> Type {
        let (types, mut variables) = (self.types(), VariableSet::default());
        context.iter().chain([&body]).for_each(|&ty| types.collect_variables(ty, &mut variables));
        let abstraction = types.abstract_variables(variables);
        for param in abstraction.params.ids() {
            let visibility = &mut types.params[param].visibility;
            *visibility = if *visibility == Visibility::Required {
                Visibility::Specified
            } else {
                *visibility
            };
        }
        types.quantify(&abstraction, context, body)
    }

    /// Returns `Optic s t a b`, where `t` and `b` have new variables for those that can change.
    fn build_changing_optic(
        &mut self,
        library: &str,
        Focus { source, target, mut fixed, optic }: Focus,
    ) -> Option<Type> {
        let con = self.solver.env.types.get_head_con(source)?;
        let params = self.solver.env.get_ty_con(con).params;
        let types = self.types();
        for ty in types.params[params]
            .iter()
            .map(|param| param.kind)
            .chain(types.collect_families(target))
        {
            types.collect_variables(ty, &mut fixed);
        }
        let rename = |param| {
            let renamed = if fixed.contains(&Variable::Rigid(param)) {
                param
            } else {
                types.params.add(types.params[param])
            };
            types.new_variable_node(Variable::Rigid(renamed))
        };
        let renamed: Arguments = params.ids().map(rename).collect();
        let [new_source, new_target] =
            [source, target].map(|ty| types.substitute(ty, params, &renamed));
        let ty = match params.ids().all(|param| fixed.contains(&Variable::Rigid(param))) {
            true => self.apply_optic(library, &format!("{optic}'"), &[source, target])?,
            false => self.apply_optic(library, optic, &[source, new_source, target, new_target])?,
        };
        Some(self.quantify_all(&[], ty))
    }

    fn apply_optic(&mut self, library: &str, name: &str, arguments: &[Type]) -> Option<Type> {
        let con = self.find_library_type(library, name)?;
        (self.solver.env.get_ty_con(con).params.len() == arguments.len())
            .then(|| self.solver.env.apply_ty_con(con, arguments))
    }

    /// Returns a new parameter `name` of kind `Type`, followed by copies of `rest`.
    fn add_generated_params(&mut self, name: &str, rest: IdRange<TyVar>) -> IdRange<TyVar> {
        let name = self.solver.env.symbols.intern(name);
        let types = self.types();
        let first = types.params.add(TyVar {
            visibility: Visibility::Required,
            ..TyVar::new_generated(Some(name), Types::STAR)
        });
        types
            .abstract_variables(
                [first].into_iter().chain(rest.ids()).map(Variable::Rigid).collect(),
            )
            .params
    }

    /// Defines `class Has s variables | s -> variables`, whose methods are simple optics from `s` to
    /// each of `targets`.
    fn define_optic_class(
        &mut self,
        library: &str,
        class: TyConId,
        variables: IdRange<TyVar>,
        targets: &[(&str, Type)],
    ) -> Option<()> {
        let params = self.add_generated_params("s", variables);
        let (arguments, kind) = (
            self.types().new_ty_var_nodes(params),
            self.types().new_ty_con_kind(params, Types::CONSTRAINT_KIND),
        );
        let info = self.solver.env.get_ty_con_mut(class);
        (info.params, info.kind) = (params, kind);
        let TyConFlavour::Class(info) = &mut info.flavour else { return None };
        info.fun_deps.extend(
            (params.len() > 1).then(|| FunDep { from: vec![0], to: (1..params.len()).collect() }),
        );
        let (methods, constraint) =
            (info.methods.clone(), self.solver.env.new_raw_application(class, &arguments));
        for (method, &(optic, target)) in methods.into_iter().zip(targets) {
            let target = self.types().substitute(target, variables, &arguments[1..]);
            let optic = if optic == "Traversal" { "Traversal'" } else { "Lens'" };
            let ty = self.apply_optic(library, optic, &[arguments[0], target])?;
            self.solver.env.values[method].ty = self.quantify_all(&[constraint], ty);
        }
        Some(())
    }

    fn add_generated_instance(
        &mut self,
        class: TyConId,
        arguments: &[Type],
        context: &[Type],
        span: Span,
    ) {
        let head = self.solver.env.new_raw_application(class, arguments);
        let ty = self.quantify_all(context, head);
        self.register_instance(ty, span, None);
    }
}
