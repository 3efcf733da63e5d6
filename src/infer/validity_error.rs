//! The rules of the language that a program can break without two types clashing, and their wording.

use crate::proof::counted;

fn count(number: &usize, noun: &str) -> String {
    counted(*number, noun)
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ValidityError {
    #[error("{what} needs the extension {extension}")]
    Extension { what: String, extension: &'static str },
    #[error("this equation of `{name}` has {}, but the first has {first}", count(.found, "parameter"))]
    EquationArity { name: String, first: usize, found: usize },
    #[error("the constructor `{name}` has {}, but this pattern gives it {found}", count(.fields, "field"))]
    PatternArity { name: String, fields: usize, found: usize },
    #[error("the strict field `{field}` of `{constructor}` needs a value")]
    MissingStrictField { constructor: String, field: String },
    #[error("no constructor has all of these fields")]
    NoCommonConstructor,
    #[error("the field `{0}` has a hidden type, so it can only be reached by a pattern")]
    HiddenField(String),
    #[error("the field `{0}` has different types in different constructors")]
    FieldTypes(String),
    #[error("a lazy pattern cannot match a constructor that hides a type or holds a constraint")]
    LazyExistential,
    #[error("a newtype's constructor can neither hide a type nor hold a constraint")]
    ExistentialNewtype,
    #[error("the constructor must return its own type, `{0}`")]
    ConstructorResult(String),
    #[error(
        "this cannot be given a type argument: only a variable of a written signature takes one"
    )]
    TypeArgument,
    #[error("this type pattern matches no `forall` of a written signature or of the constructor")]
    TypePattern,
    #[error("this cannot stand for a required type argument")]
    NotAType,
    #[error("`{0}` is a type, so it cannot be used as a value")]
    TypeInTerm(String),
    #[error("`{0}` is a value, so it cannot be used in a type")]
    TermInType(String),
    #[error("a type of kind `{0}` takes no `@` argument")]
    KindArgument(String),
    #[error("the {sort} `{name}` needs {}, but has {found} here", count(.needs, "argument"))]
    Unsaturated { sort: &'static str, name: String, needs: usize, found: usize },
    #[error(
        "the synonym `{0}` is defined in terms of itself; a recursive type needs `data` or `newtype`"
    )]
    SynonymCycle(String),
    #[error("the class `{0}` is its own superclass")]
    SuperclassCycle(String),
    #[error("`_` cannot stand for a type here")]
    Wildcard,
    #[error("`{0}` cannot be used here, because it is defined in the same recursive group")]
    UsedInOwnGroup(String),
    #[error("the pattern synonym `{0}` cannot be used as a type")]
    PromotedPatternSynonym(String),
    #[error("the constructor `{0}` has a context, so it cannot be used as a type")]
    PromotedWithContext(String),
    #[error("in a context, `_` can only be the last constraint of a signature's outermost one")]
    WildcardInConstraint,
    #[error("the type variable `{name}` stands for one particular type here, `{ty}`")]
    NotGeneral { name: String, ty: String },
    #[error("`{0}` and `{1}` would have to be the same type variable")]
    SameVariable(String, String),
    #[error("the definition cannot be polymorphic in `{0}`")]
    NotQuantified(String),
    #[error(
        "an inferred variable has a kind that mentions `{0}`, so it cannot be quantified before `{0}`; write its type out"
    )]
    NotGeneralisable(String),
    #[error("nothing determines a kind in `{0}`; a kind annotation or an `@` argument would")]
    Uninferrable(String),
    #[error("the kind of a parameter of `{0}` mentions a later parameter")]
    IllScopedKind(String),
    #[error("the head of `{0}` is less general than its kind signature")]
    LessGeneralThanKind(String),
    #[error("the kind signature has no parameter for `{name}`: what remains of it is `{kind}`")]
    TooManyBinders { name: String, kind: String },
    #[error("an `@` binder needs a standalone kind signature")]
    InvisibleBinderWithoutKind,
    #[error("the kind of a class must end in `Constraint` itself, and not in `{0}`")]
    ClassKind(String),
    #[error("a `\\case` without alternatives cannot bind a required type argument")]
    EmptyCaseOfType,
    #[error("a kind cannot have a constraint")]
    ConstraintInKind,
    #[error("a quantified constraint must end in a class or a type variable, and not in `{0}`")]
    QuantifiedHead(String),
    #[error("a type with `forall` or `=>` cannot be the argument of another type or of a class")]
    Impredicative,
    #[error(
        "`{variable}` appears only in the constraints of `{ty}` or under its type families, so only a type application could decide it, which needs the extension AllowAmbiguousTypes"
    )]
    AmbiguousType { variable: String, ty: String },
    #[error("an implicit parameter cannot be part of this context")]
    ImplicitParameter,
    #[error("this context gives one implicit parameter two types")]
    ImplicitTwice,
    #[error("`{ty}` has the kind `{kind}`, so the representation of this value is not known")]
    RepresentationPolymorphic { ty: String, kind: String },
    #[error("a binding of an unlifted type cannot be {0}")]
    UnliftedBinding(&'static str),
    #[error("`{name}` has {}, and needs as many roles", count(.arity, "parameter"))]
    RoleCount { name: String, arity: usize },
    #[error("the definition of `{name}` needs a parameter to be {needed}")]
    RoleTooPermissive { name: String, needed: &'static str },
    #[error("`{0}` is neither a data type nor a class, so it has no roles")]
    RoleForOtherType(String),
    #[error("`{name}` is not a {sort} family")]
    NotAFamily { name: String, sort: &'static str },
    #[error("each equation of `{0}` must be about `{0}`")]
    OtherFamily(String),
    #[error("this equation has more arguments than its family has parameters")]
    EquationArguments,
    #[error("the arguments of this equation do not bind `{0}`")]
    UnboundInEquation(String),
    #[error("the family application `{0}` cannot be matched on")]
    FamilyInPattern(String),
    #[error("a family cannot reduce to a type with `forall` or `=>`")]
    PolymorphicEquation,
    #[error("this instance overlaps with `{0}`")]
    ConflictingInstances(String),
    #[error("this equation breaks the injectivity annotation of its family: {0}")]
    NotInjective(String),
    #[error("the family `{0}` is closed, so it can have no further instance")]
    ClosedFamilyInstance(String),
    #[error("`{name}` is not an associated type of `{class}`")]
    NotAssociated { name: String, class: String },
    #[error("`{0}` is an associated type, so its instances belong inside those of its class")]
    AssociatedOutsideInstance(String),
    #[error("this argument is `{actual}`, but the instance is for `{expected}`")]
    AssociatedArgument { actual: String, expected: String },
    #[error("the associated type `{0}` mentions no parameter of its class")]
    UnrelatedAssociatedType(String),
    #[error("`{0}` has more than one default")]
    SecondAssociatedDefault(String),
    #[error("the arguments of the default for `{0}` must be distinct type variables")]
    DefaultPatterns(String),
    #[error("apart from its context, a default signature must be the method's type, `{0}`")]
    DefaultSignature(String),
    #[error(
        "this instance could overlap with those that the compiler makes for the fields of `{0}`"
    )]
    HasFieldInstance(String),
    #[error("a data type's kind must end in `Type`, and not in `{0}`")]
    ResultKind(String),
    #[error("an instance must name the class itself, and `{0}` is a synonym")]
    ClassSynonym(String),
    #[error("`{0}` is not a class")]
    NotAClass(String),
    #[error("the instances of `{0}` are made by the compiler, and cannot be written")]
    BuiltInClass(String),
    #[error("there is another instance `{0}`")]
    DuplicateInstance(String),
    #[error("this instance and `{0}` break the functional dependency of their class")]
    DependencyConflict(String),
    #[error(
        "this instance does not determine the arguments that its class's functional dependency promises"
    )]
    Coverage,
    #[error("`{class}` cannot be derived for `{ty}`: {why}")]
    Underivable { class: String, ty: String, why: &'static str },
    #[error("a file can have only one `default` declaration")]
    SecondDefault,
    #[error("`{0}` cannot be a default type, because it is not a number type")]
    DefaultNotNumeric(String),
    #[error("`{0}` cannot be passed to or from foreign code")]
    Unmarshallable(String),
    #[error(
        "the fields of this update belong to several types; a signature on the record would choose one"
    )]
    AmbiguousUpdate,
    #[error("the pattern synonym `{0}` is unidirectional, so it cannot build a value")]
    Unidirectional(String),
    #[error("the pattern of the synonym `{0}` depends on `{0}` itself")]
    RecursivePatternSynonym(String),
    #[error("the pattern synonym has {}, but its signature has only {arguments}", count(.parameters, "parameter"))]
    PatternSynonymArity { parameters: usize, arguments: usize },
    #[error("the result of a pattern synonym cannot mention its existential variable `{0}`")]
    ExistentialInResult(String),
    #[error(
        "this pattern is not an expression over the synonym's parameters, so the synonym needs `<-` instead of `=`"
    )]
    NotInvertible,
    #[error(
        "`{name}` is exported as a constructor of `{parent}`, but matches values of another type"
    )]
    Bundling { name: String, parent: String },
    #[error("the body of `static` must be closed, but it depends on the local variable `{0}`")]
    OpenStatic(String),
    #[error("`tagToEnum#` must return an enumeration type, and `{0}` is not known to be one")]
    NotAnEnumeration(String),
    #[error("a top-level binding cannot be strict")]
    StrictTopLevel,
}
