//! Constructors and views of the model's names and types.

use super::model::{FamilyInstanceDetails, InterfaceType, ModuleName, OriginalName, Quantified};

/// The package that also stands for ghc-prim, ghc-bignum and ghc-internal.
pub const BASE_PACKAGE: &str = "base";

/// Returns the name that `package` has in original names.
pub fn normalize_package(package: &str) -> &str {
    match package {
        "ghc-prim" | "ghc-bignum" | "ghc-internal" => BASE_PACKAGE,
        _ => package,
    }
}

impl OriginalName {
    pub fn new(package: &str, module: &str, name: &str) -> Self {
        Self {
            module: ModuleName { package: package.into(), name: module.into() },
            name: name.into(),
        }
    }

    pub fn in_base(module: &str, name: &str) -> Self {
        Self::new(BASE_PACKAGE, module, name)
    }

    pub fn built_in(name: &str) -> Self {
        Self { module: ModuleName::default(), name: name.into() }
    }
}

impl InterfaceType {
    /// Returns the outermost quantifier, which is empty if the type has none.
    pub fn into_quantified(self) -> Quantified<Self> {
        match self {
            Self::Forall(quantified) => *quantified,
            body => Quantified { binders: Vec::new(), context: Vec::new(), body },
        }
    }

    /// Returns the head and the visible arguments of an application.
    pub fn split_application(&self) -> (&Self, Vec<&Self>) {
        let (mut head, mut arguments) = (self, Vec::new());
        while let Self::Apply(pair) | Self::KindApply(pair) = head {
            if matches!(head, Self::Apply(_)) {
                arguments.push(&pair[1]);
            }
            head = &pair[0];
        }
        arguments.reverse();
        (head, arguments)
    }

    /// Returns the parameters and the result of a function type.
    pub fn split_function(&self) -> (Vec<&Self>, &Self) {
        let (mut parameters, mut result) = (Vec::new(), self);
        while let Self::Function(pair) = result {
            parameters.push(&pair[0]);
            result = &pair[1];
        }
        (parameters, result)
    }

    /// Returns the constructor at the head, as instances are indexed. It expands no synonym.
    pub fn get_head_name(&self) -> Option<OriginalName> {
        match self.split_application().0 {
            Self::Constructor(name) | Self::Promoted(name) => Some(*name),
            Self::Function(_) => Some(OriginalName::built_in("->")),
            _ => None,
        }
    }
}

impl Quantified<InterfaceType> {
    /// Returns a `forall` type, or the body if there are no binders and no context.
    pub fn into_type(self) -> InterfaceType {
        match self.binders.is_empty() && self.context.is_empty() {
            true => self.body,
            false => InterfaceType::Forall(Box::new(self)),
        }
    }
}

impl FamilyInstanceDetails {
    /// Returns the family applied to the instance's arguments.
    pub fn get_left_side(&self) -> &InterfaceType {
        match self {
            Self::Type(equation) => &equation.body[0],
            Self::Data { head, .. } => &head.body,
        }
    }
}
