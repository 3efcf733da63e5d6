//! Declares the entities that well-known declaration splices generate, without running them.

use super::{Resolver, UncheckedReason};
use crate::library::{self, Entity, TyConFlavour, ValueId, ValueKind};
use crate::source::Span;
use crate::syntax::ast::{
    ChainElement, DeclId, DeclKind, ExprId, ExprKind, Name, NameId, Quote, Splice,
};
use crate::types::TyConId;

/// What a modelled splice declares. Inference gives these entities their types.
#[derive(Clone, Debug)]
pub struct SpliceModel {
    /// The library module that exports the types and classes that the declarations mention.
    pub library: &'static str,
    /// Each with the data type that it is generated for.
    pub declarations: Vec<(TyConId, Generated)>,
}

#[derive(Clone, Debug)]
pub enum Generated {
    /// `makeLenses`: an `optic` for `field`.
    FieldOptic { optic: ValueId, field: ValueId },
    /// `makePrisms`: an `optic` for `constructor`.
    Prism { optic: ValueId, constructor: ValueId },
    /// `makeClassy`: a class and its instance. The first method focuses on the whole type, and each
    /// further one on the corresponding one of `fields`.
    ClassyClass { class: TyConId, fields: Vec<ValueId> },
    /// `makeFields`: the class of one field name.
    FieldClass { class: TyConId, field: ValueId },
    /// `makeFields`: the instance of `class` for `field`.
    FieldInstance { class: TyConId, field: ValueId },
    /// An instance of the library's class of this name.
    Instance(&'static str),
}

impl Generated {
    /// Returns the class that it declares.
    pub fn get_class(&self) -> Option<TyConId> {
        let (Self::ClassyClass { class, .. } | Self::FieldClass { class, .. }) = *self else {
            return None;
        };
        Some(class)
    }
}

#[derive(Clone, Copy)]
enum Generator {
    Lenses,
    Classy,
    Prisms,
    Fields,
    Instances(&'static [&'static str]),
}

/// Returns the generator that `module` defines as `name`, and the value of [`SpliceModel::library`].
fn find_generator(module: &str, name: &str) -> Option<(Generator, &'static str)> {
    let library = match module {
        _ if module.starts_with("Control.Lens.") => "Control.Lens",
        _ if module.starts_with("Lens.Micro.") => "Lens.Micro",
        "Data.Aeson.TH" => "Data.Aeson",
        _ => return None,
    };
    let generator = match name {
        "makeLenses" => Generator::Lenses,
        "makeClassy" => Generator::Classy,
        "makePrisms" => Generator::Prisms,
        "makeFields" => Generator::Fields,
        "deriveJSON" => Generator::Instances(&["ToJSON", "FromJSON"]),
        "deriveToJSON" => Generator::Instances(&["ToJSON"]),
        "deriveFromJSON" => Generator::Instances(&["FromJSON"]),
        _ => return None,
    };
    Some((generator, library))
}

fn lowercase_initial(name: &str) -> String {
    let mut characters = name.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}

impl Resolver<'_> {
    /// Declares what the top-level splice `decl` generates.
    pub(super) fn declare_splice(&mut self, decl: DeclId) {
        let span = self.ast[decl].span;
        self.resolution.scope.splice_offsets.push(span.start);
        let is_modelled = match self.ast[decl].kind {
            DeclKind::Splice(Splice::Untyped(body)) => {
                self.is_empty_splice(body) || self.model_splice(decl, body).is_some()
            }
            _ => false,
        };
        if !is_modelled {
            self.declare_unknown_entities(UncheckedReason::Feature("TemplateHaskell"));
        }
    }

    /// Returns the function that `expr` applies, and its arguments.
    fn split_call(&self, mut expr: ExprId) -> Option<(NameId, Vec<ExprId>)> {
        let mut arguments = Vec::new();
        loop {
            expr = match self.ast[expr].kind {
                ExprKind::Var(name) => return Some((name, arguments)),
                ExprKind::Paren(inner) => inner,
                ExprKind::Apply(function, more) => {
                    arguments.splice(0..0, self.ast[more].iter().copied());
                    function
                }
                ExprKind::Chain(elements)
                    if let [
                        ChainElement::Operand(left),
                        ChainElement::Operator(operator),
                        ChainElement::Operand(right),
                    ] = self.ast[elements] =>
                {
                    arguments.splice(0..0, [left, right]);
                    operator
                }
                _ => return None,
            };
        }
    }

    /// Returns the arguments of `expr`, if it applies a function with one of these `names`.
    fn match_call(&self, expr: ExprId, names: &[&str]) -> Option<Vec<ExprId>> {
        let (function, arguments) = self.split_call(expr)?;
        names.contains(&&self.env.symbols[self.ast[function].symbol]).then_some(arguments)
    }

    /// Returns whether `body` is `return []`, which only ends a declaration group.
    fn is_empty_splice(&self, body: ExprId) -> bool {
        matches!(self.match_call(body, &["return", "pure"]).as_deref(), Some(&[list]) if matches!(self.ast[list].kind, ExprKind::List(elements) if elements.is_empty()))
    }

    /// Returns the generator's name and the quoted types of `generator … ''T`, or of
    /// `concat <$> mapM generator [''A, ''B]`.
    fn split_generator_call(&self, body: ExprId) -> Option<(NameId, Vec<ExprId>)> {
        if let Some(&[join, action]) = self.match_call(body, &["<$>", "fmap"]).as_deref() {
            self.match_call(join, &["concat", "mconcat"])?;
            let &[generator, list] = &self.match_call(action, &["mapM", "traverse"])?[..] else {
                return None;
            };
            let ExprKind::List(elements) = self.ast[list].kind else { return None };
            return Some((self.split_call(generator)?.0, self.ast[elements].to_vec()));
        }
        let (generator, arguments) = self.split_call(body)?;
        Some((generator, vec![*arguments.last()?]))
    }

    fn model_splice(&mut self, decl: DeclId, body: ExprId) -> Option<()> {
        let (function, quotes) = self.split_generator_call(body)?;
        let [function] = self.find_candidates(function, false)[..] else { return None };
        let original = self.env.get_original_name(function);
        let (generator, library) = find_generator(&original.module.name, &original.name)?;
        let mut declarations = Vec::new();
        for quote in quotes {
            let ExprKind::Quote(Quote::TypeName(name)) = self.ast[quote].kind else { return None };
            let [Entity::Type(ty)] = self.find_candidates(name, true)[..] else { return None };
            let generated = self.run_generator(generator, ty, self.ast[quote].span)?;
            declarations.extend(generated.into_iter().map(|generated| (ty, generated)));
        }
        self.resolution.splices.insert(decl, SpliceModel { library, declarations });
        Some(())
    }

    /// Declares at `span` what `generator` produces for the data type `ty`.
    fn run_generator(
        &mut self,
        generator: Generator,
        ty: TyConId,
        span: Span,
    ) -> Option<Vec<Generated>> {
        let constructors = self.env.load_constructors(ty);
        constructors.first()?;
        let all_fields = constructors
            .iter()
            .filter_map(|&constructor| self.env.get_constructor(constructor))
            .flat_map(|info| &info.fields);
        let mut seen = rustc_hash::FxHashSet::default();
        let fields: Vec<_> = all_fields
            .filter(|&&field| seen.insert(field))
            .map(|&field| (field, self.env.get_value_name(field).to_owned()))
            .collect();
        let type_name = self.env.get_type_name(ty).to_owned();
        let underscored = fields.iter().filter_map(|(field, name)| {
            Some((
                *field,
                lowercase_initial(name.strip_prefix('_').filter(|rest| !rest.is_empty())?),
            ))
        });
        Some(match generator {
            Generator::Instances(classes) => {
                classes.iter().map(|class| Generated::Instance(class)).collect()
            }
            Generator::Lenses => underscored
                .map(|(field, name)| Generated::FieldOptic {
                    optic: self.declare_generated_value(&name, span, None),
                    field,
                })
                .collect(),
            Generator::Prisms => {
                let declare_prism = |constructor| {
                    let name = self.env.get_value_name(constructor);
                    let name = format!("{}{name}", if name.starts_with(':') { '.' } else { '_' });
                    Generated::Prism {
                        optic: self.declare_generated_value(&name, span, None),
                        constructor,
                    }
                };
                constructors.into_iter().map(declare_prism).collect()
            }
            Generator::Classy => {
                let (fields, mut methods): (Vec<_>, Vec<_>) = underscored.unzip();
                methods.insert(0, lowercase_initial(&type_name));
                vec![Generated::ClassyClass {
                    class: self.declare_generated_class(&type_name, &methods, span),
                    fields,
                }]
            }
            Generator::Fields => self.declare_field_classes(&type_name, &fields, span),
        })
    }

    /// Models `makeFields`: the field `_fooBar` or `fooBar` of `Foo` gives `class HasBar` with the
    /// method `bar`, unless that class is in scope already, and an instance.
    fn declare_field_classes(
        &mut self,
        type_name: &str,
        fields: &[(ValueId, String)],
        span: Span,
    ) -> Vec<Generated> {
        let underscore =
            if fields.iter().any(|(_, name)| name.starts_with('_')) { "_" } else { "" };
        let prefix = format!("{underscore}{}", lowercase_initial(type_name));
        let mut generated = Vec::new();
        for &(field, ref name) in fields {
            let Some(suffix) =
                name.strip_prefix(&prefix).filter(|suffix| suffix.starts_with(char::is_uppercase))
            else {
                continue;
            };
            let symbol = self.env.symbols.intern(&format!("Has{suffix}"));
            let class = match self.resolution.scope.lookup_candidates(None, symbol, true).first() {
                Some(&Entity::Type(class)) => class,
                _ => {
                    let class =
                        self.declare_generated_class(suffix, &[lowercase_initial(suffix)], span);
                    generated.push(Generated::FieldClass { class, field });
                    class
                }
            };
            generated.push(Generated::FieldInstance { class, field });
        }
        generated
    }

    fn add_generated_name(&mut self, text: &str, span: Span) -> NameId {
        self.ast.add(Name { symbol: self.env.symbols.intern(text), qualifier: None, span })
    }

    fn declare_generated_value(
        &mut self,
        text: &str,
        span: Span,
        class: Option<TyConId>,
    ) -> ValueId {
        let name = self.add_generated_name(text, span);
        self.declare_value(
            name,
            if class.is_some() { ValueKind::Method } else { ValueKind::Plain },
            class,
        )
    }

    /// Declares the class `Has<suffix>` with these `methods`.
    fn declare_generated_class(&mut self, suffix: &str, methods: &[String], span: Span) -> TyConId {
        let name = self.add_generated_name(&format!("Has{suffix}"), span);
        let class = self.declare_type(name, TyConFlavour::Opaque(None), None);
        let methods = methods
            .iter()
            .map(|method| self.declare_generated_value(method, span, Some(class)))
            .collect();
        self.env.get_ty_con_mut(class).flavour =
            TyConFlavour::Class(Box::new(library::Class { methods, ..Default::default() }));
        class
    }
}
