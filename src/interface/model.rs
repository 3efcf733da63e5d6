//! What an interface says about a module's entities, independent of any type arena.
//!
//! Library interfaces and the interfaces of checked modules both answer in these terms.

use crate::source::InternedString;
use crate::syntax::ast::{Fixity, Overlap};

/// Identifies a module among those of all packages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ModuleName {
    /// A library package's name without its version, or a key for the directory or component of a
    /// local module. Empty for built-in syntax.
    pub package: InternedString,
    /// Empty for built-in syntax.
    pub name: InternedString,
}

/// Identifies a top-level entity within its namespace.
///
/// Built-in syntax has the default module and no record. Its type names are `[]`, `->`, `()`, `(,)`,
/// `(%%)` and `(%,%)` (constraint tuples), `(##)`, `(#_#)` and `(#,#)` (unboxed tuples), `(#|#)`
/// (unboxed sums), `~`, `~~` and `?name`. Its value names are `[]`, `:`, `()` and `(,)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OriginalName {
    /// The defining module.
    pub module: ModuleName,
    /// The name as it is written. A record field that has no selector function of its own name,
    /// or shares its name with another, is `$fld:Constructor:name`, after its first constructor.
    pub name: InternedString,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeLiteral {
    /// Decimal digits.
    Natural(InternedString),
    Symbol(InternedString),
    Char(char),
}

/// A type, kind or constraint, with every invisible argument written out as in GHC's Core.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum InterfaceType {
    /// A bound variable, counted from the outermost binder of the record.
    Variable(u32),
    /// A data type, class, synonym or family.
    Constructor(OriginalName),
    /// A data constructor used as a type.
    Promoted(OriginalName),
    Literal(TypeLiteral),
    Apply(Box<[Self; 2]>),
    /// The application to an invisible argument, as in `Proxy @k`.
    KindApply(Box<[Self; 2]>),
    /// A function of any multiplicity.
    Function(Box<[Self; 2]>),
    Forall(Box<Quantified<Self>>),
    /// `Type`, however it was written.
    TypeKind,
    /// `Constraint`, however it was written.
    ConstraintKind,
    /// A type that has an error or is not understood.
    Unknown,
}

/// `forall binders. context => body`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quantified<T> {
    /// Each is in scope in the kinds of the later ones.
    pub binders: Vec<Binder>,
    pub context: Vec<InterfaceType>,
    pub body: T,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Binder {
    pub name: InternedString,
    pub kind: InterfaceType,
    pub visibility: Visibility,
}

/// How the argument for a binder is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// `forall {a}.`: it cannot be written.
    Inferred,
    /// `forall a.`: it may be written after `@`.
    Specified,
    /// `forall a ->`, or an ordinary parameter of a type: it must be written.
    Required,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Phantom,
    Representational,
    Nominal,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ValueRecord {
    pub fixity: Fixity,
    /// The data type or data family of a constructor or field, or the class of a method.
    pub parent: Option<OriginalName>,
    pub details: ValueDetails,
    /// For a method, one `forall` with the class's binders and constraint before the method's own.
    pub ty: InterfaceType,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ValueDetails {
    Plain,
    Field {
        /// False under NoFieldSelectors.
        has_selector: bool,
        /// Whether its type mentions an existential variable, so that it is not a function.
        is_existential: bool,
        /// The constructors, or the pattern synonym, that have this field.
        constructors: Vec<OriginalName>,
    },
    Method,
    /// Its type is one `forall`, with the binders in the order of type application, the datatype
    /// context before the constructor's own, and the result type as the declaration wrote it.
    Constructor(ConstructorDetails),
    /// Its type is `forall universals existentials. (required, provided) => fields -> result`.
    PatternSynonym {
        details: ConstructorDetails,
        universal_count: u32,
        is_bidirectional: bool,
    },
    /// Its definition has a syntax error or, if one is named, uses an unsupported feature.
    Opaque(Option<InternedString>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConstructorDetails {
    /// For each field, whether it is strict.
    pub strictness: Vec<bool>,
    /// Empty unless it is a record.
    pub fields: Vec<OriginalName>,
    /// How many constraints, at the start of the context, a match requires rather than provides.
    pub required_count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeRecord {
    pub fixity: Fixity,
    /// Closed: `binders` are not in scope in it.
    pub kind: InterfaceType,
    /// The parameters up to the arity, invisible ones included. They are in scope in `details`,
    /// except in the equations of a family and the default signatures of a class.
    pub binders: Vec<Binder>,
    pub details: TypeDetails,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeDetails {
    /// A primitive or abstract type has no constructors. `roles` has one for each binder.
    Data {
        is_newtype: bool,
        constructors: Vec<OriginalName>,
        roles: Vec<Role>,
    },
    Synonym(InterfaceType),
    Class(ClassRecord),
    TypeFamily {
        /// The class that it is associated with.
        class: Option<OriginalName>,
        /// None if it is open. The compiler's built-in families are closed, without equations.
        equations: Option<Vec<Equation>>,
        /// The indices of the binders that the result determines.
        injective: Vec<u32>,
        /// The default of an associated type.
        default: Option<Equation>,
    },
    DataFamily {
        class: Option<OriginalName>,
    },
    /// As for [`ValueDetails::Opaque`].
    Opaque(Option<InternedString>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClassRecord {
    pub superclasses: Vec<InterfaceType>,
    /// Indices of binders: those on the left of the arrow, and those on the right.
    pub functional_dependencies: Vec<(Vec<u32>, Vec<u32>)>,
    pub methods: Vec<OriginalName>,
    /// The types that `default` signatures give to methods: closed, and in the form of a method's.
    pub default_signatures: Vec<(OriginalName, InterfaceType)>,
    pub associated_types: Vec<OriginalName>,
    /// What an instance must define: the `MINIMAL` pragma, or each method without a default.
    pub minimal: Minimal,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Minimal {
    Method(InternedString),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Default for Minimal {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

/// `forall binders. Family arguments = result`, as the two sides; it has no context.
pub type Equation = Quantified<[InterfaceType; 2]>;

/// A class instance. Instances are indexed by their class, and by the constructor at the head of
/// their last argument with synonyms expanded: a type, a promoted constructor or none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InstanceRecord {
    pub module: ModuleName,
    /// Whether its module defines neither the class nor a type in its head.
    pub is_orphan: bool,
    pub overlap: Option<Overlap>,
    /// The body is the class applied to its arguments.
    pub scheme: Quantified<InterfaceType>,
}

/// An instance of an open type family or of a data family. Instances are indexed by their family,
/// and by the constructor at the head of their first visible argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FamilyInstanceRecord {
    pub module: ModuleName,
    pub is_orphan: bool,
    pub details: FamilyInstanceDetails,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FamilyInstanceDetails {
    Type(Equation),
    /// The body of `head` is the family applied to all the arguments that its kind takes.
    Data {
        head: Quantified<InterfaceType>,
        is_newtype: bool,
        constructors: Vec<OriginalName>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExportRecord {
    pub name: OriginalName,
    pub is_type: bool,
    /// The type or class under which it is exported. An associated type and a bundled pattern
    /// synonym have one too.
    pub parent: Option<OriginalName>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModuleRecord {
    pub name: ModuleName,
    pub exports: Vec<ExportRecord>,
    /// The modules with orphan class or family instances that importing it makes visible.
    pub orphan_modules: Vec<ModuleName>,
}
