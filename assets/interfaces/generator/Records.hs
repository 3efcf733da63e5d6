{-# LANGUAGE Haskell2010, CPP, OverloadedStrings #-}

-- | Encodes GHC's entities as the records of src/interface/model.rs, without their fixities.
module Records
  ( encodeValue, encodeTypeConstructor, encodeInstance, encodeFamilyInstance, encodeExports
  , formatName
  ) where

import Data.List (elemIndex, find)
import Data.Maybe (isJust, listToMaybe, mapMaybe)
import GHC.Core.Class
import GHC.Core.Coercion.Axiom
import GHC.Core.ConLike
import GHC.Core.FamInstEnv
import GHC.Core.InstEnv
import GHC.Core.Multiplicity (scaledThing)
import GHC.Core.PatSyn
import GHC.Core.Predicate (classMethodTy)
import qualified GHC.Data.BooleanFormula as Formula
import GHC.Plugins hiding ((<>))
import GHC.Types.Avail
import qualified GHC.Types.FieldLabel as Field
import Tokens
import Types
#if __GLASGOW_HASKELL__ >= 902
import GHC.Types.TyThing (TyThing (..))
#endif

-- | A record field, and the constructors or the pattern synonym that have it.
data RecordField = RecordField Field.FieldLabel ConLike [ConLike]

getRecordField :: Id -> Maybe RecordField
getRecordField selector = do
  candidates <- case idDetails selector of
    RecSelId {sel_tycon = RecSelData parent} -> Just (map RealDataCon (tyConDataCons parent))
    RecSelId {sel_tycon = RecSelPatSyn parent} -> Just [PatSynCon parent]
    _ -> Nothing
  let findLabel = find ((== getName selector) . Field.flSelector) . conLikeFieldLabels
      constructors = filter (isJust . findLabel) candidates
  firstConstructor <- listToMaybe constructors
  label <- findLabel firstConstructor
  pure (RecordField label firstConstructor constructors)

hasSelector, mayBeDuplicate :: Field.FieldLabel -> Bool
#if __GLASGOW_HASKELL__ >= 902
hasSelector label = Field.flHasFieldSelector label == Field.FieldSelectors
mayBeDuplicate label = Field.flHasDuplicateRecordFields label == Field.DuplicateRecordFields
#else
hasSelector _ = True
mayBeDuplicate = Field.flIsOverloaded
#endif

-- | Returns the spelling of @name@ in an @OriginalName@.
formatName :: Name -> Maybe TyThing -> String
formatName _ (Just (AnId selector))
  | Just (RecordField label constructor _) <- getRecordField selector
  , mayBeDuplicate label || not (hasSelector label) =
      "$fld:" ++ getOccString constructor ++ ":" ++ showSDocUnsafe (ppr (Field.flLabel label))
formatName name _ = getOccString name

-- | The type of a constructor: binders, required and provided constraints, fields and result.
data Signature = Signature [Binder] [Type] [Type] [Type] Type

getSignature :: ConLike -> Signature
getSignature (RealDataCon constructor) =
  Signature binders (dataConStupidTheta constructor) provided (map scaledThing fields) result
  where
    binders = fst (splitBinders (dataConWrapperType constructor))
    (_, _, _, provided, fields, result) = dataConFullSig constructor
getSignature (PatSynCon synonym) =
  Signature binders required provided (map scaledThing fields) result
  where
    binders = tyVarSpecToBinders (universals ++ existentials)
    (universals, required, existentials, provided, fields, result) = patSynSigBndr synonym

-- | Encodes the data type or data family of a constructor.
encodeParent :: ConLike -> Tokens
encodeParent (PatSynCon _) = encodeMaybe encodeName Nothing
encodeParent (RealDataCon constructor) =
  encodeMaybe encodeName (Just (getName (maybe parent fst (tyConFamInst_maybe parent))))
  where parent = dataConTyCon constructor

encodeNames :: NamedThing a => [a] -> Tokens
encodeNames = encodeList (encodeName . getName)

encodeValue :: TyThing -> Maybe Tokens
encodeValue (AConLike constructor) = Just (encodeConstructor constructor)
encodeValue (AnId value)
  | Just field <- getRecordField value = Just (encodeField value field)
  | Just parent <- isClassOpId_maybe value = Just $
      encodeMaybe encodeName (Just (getName parent)) <> encodeNumber 2
        <> encodeMethodType parent value (classMethodTy value)
  | otherwise = Just $
      encodeMaybe encodeName Nothing <> encodeNumber 0 <> encodeType emptyScope (idType value)
encodeValue _ = Nothing

-- | Quantifies @ty@, which is in the scope of the parameters of @parent@, as @method@ is.
encodeMethodType :: Class -> Id -> Type -> Tokens
encodeMethodType parent method ty = encodeForall emptyScope binders [constraint] (`encodeType` ty)
  where
    binders = fst (splitBinders (idType method))
    constraint = mkTyConApp (classTyCon parent) (mkTyVarTys (binderVars binders))

encodeField :: Id -> RecordField -> Tokens
encodeField selector (RecordField label constructor constructors) =
  encodeParent constructor
    <> encodeVariant 1 [encodeBool (hasSelector label), encodeBool isExistential, encodeNames constructors]
    <> selectorType
  where
    Signature binders required _ fields result = getSignature constructor
    labels = map Field.flSelector (conLikeFieldLabels constructor)
    field = maybe unitTy (fields !!) (elemIndex (getName selector) labels)
    isExistential = not (tyCoVarsOfType field `subVarSet` tyCoVarsOfType result)
    usedBinders = filter ((`elemVarSet` tyCoVarsOfTypes [field, result]) . binderVar) binders
    -- GHC gives the type () to a selector that is not a function.
    selectorType
      | isNaughtyRecordSelector selector =
          encodeForall emptyScope usedBinders required (encodeFunction [result] field)
      | otherwise = encodeType emptyScope (idType selector)

encodeConstructor :: ConLike -> Tokens
encodeConstructor constructor =
  encodeParent constructor <> details
    <> encodeForall emptyScope binders (required ++ provided) (encodeFunction fields result)
  where
    Signature binders required provided fields result = getSignature constructor
    strictness = take (length fields) (map isBanged (conLikeImplBangs constructor) ++ repeat False)
    constructorDetails =
      encodeList encodeBool strictness
        <> encodeNames (map Field.flSelector (conLikeFieldLabels constructor))
        <> encodeNumber (length required)
    details = case constructor of
      RealDataCon _ -> encodeVariant 3 [constructorDetails]
      PatSynCon synonym -> encodeVariant 4
        [ constructorDetails
        , encodeNumber (length (patSynUnivTyVarBinders synonym))
        , encodeBool (isJust (patSynBuilder synonym))
        ]

encodeTypeConstructor :: TyCon -> Tokens
encodeTypeConstructor constructor
  | isWiredInAs "FUN" constructor, Just alias <- getAlias constructor =
      let kind = foldr mkVisFunTyMany liftedTypeKind [multiplicityTy, liftedTypeKind, liftedTypeKind]
      in encodeRecord kind (take 1 binders) (const (encodeVariant 1 [alias]))
  | Just alias <- getAlias constructor =
      let invisibleBinders = fst (splitBinders (tyConKind constructor))
          applied = mkTyConApp constructor (mkTyVarTys (binderVars invisibleBinders))
          encodeBody scope = if null invisibleBinders then alias else encodeType scope applied
      in encodeRecord (tyConKind constructor) invisibleBinders (\scope -> encodeVariant 1 [encodeBody scope])
  | otherwise = encodeRecord (tyConKind constructor) binders (encodeTypeDetails constructor)
  where
    encodeRecord kind parameters encodeDetails =
      encodeType emptyScope kind <> encodeBinders emptyScope parameters encodeDetails
    binders = map convertBinder (tyConBinders constructor)
    convertBinder (Bndr variable (NamedTCB flag)) = Bndr variable flag
    convertBinder binder =
      Bndr (binderVar binder) (if isVisibleTyConBinder binder then Required else Invisible InferredSpec)

encodeTypeDetails :: TyCon -> Scope -> Tokens
encodeTypeDetails constructor scope
  | Just body <- synTyConRhs_maybe constructor = encodeVariant 1 [encodeType scope body]
  | Just definition <- tyConClass_maybe constructor = encodeVariant 2 [encodeClass scope definition]
  | isTypeFamilyTyCon constructor = encodeVariant 3
      [ encodeMaybe (encodeName . getName) parent
      , encodeMaybe (encodeList encodeBranch) branches
      , encodeList encodeNumber injectiveIndices
      , encodeMaybe encodeDefault (getDefault =<< tyConClass_maybe =<< parent)
      ]
  | isDataFamilyTyCon constructor = encodeVariant 4 [encodeMaybe (encodeName . getName) parent]
  | otherwise = encodeVariant 0
      [encodeDataConstructors constructor, encodeList encodeRole (tyConRoles constructor)]
  where
    parent = tyConAssoc_maybe constructor
    branches = case famTyConFlav_maybe constructor of
      Just OpenSynFamilyTyCon -> Nothing
      Just (ClosedSynFamilyTyCon (Just axiom)) -> Just (fromBranches (coAxiomBranches axiom))
      _ -> Just []
    encodeBranch branch =
      encodeEquation constructor (coAxBranchTyVars branch) (coAxBranchLHS branch) (coAxBranchRHS branch)
    injectiveIndices = case tyConInjectivityInfo constructor of
      Injective flags -> [index | (index, True) <- zip [0 ..] flags]
      NotInjective -> []
    getDefault definition =
      listToMaybe [fst result | ATI family (Just result) <- classATItems definition, family == constructor]
    encodeDefault =
      encodeEquation constructor (tyConTyVars constructor) (mkTyVarTys (tyConTyVars constructor))
    encodeRole Phantom = encodeNumber 0
    encodeRole Representational = encodeNumber 1
    encodeRole Nominal = encodeNumber 2

encodeDataConstructors :: TyCon -> Tokens
encodeDataConstructors constructor =
  encodeBool (isNewTyCon constructor) <> encodeNames (tyConDataCons constructor)

encodeClass :: Scope -> Class -> Tokens
encodeClass scope definition = mconcat
  [ encodeList (encodeType scope) (filter (not . isPrimitiveEquality) (classSCTheta definition))
  , encodeList (\(left, right) -> encodeIndices left <> encodeIndices right) dependencies
  , encodeNames (classMethods definition)
  , encodeList encodeDefaultSignature
      [(method, ty) | (method, Just (_, GenericDM ty)) <- classOpItems definition]
  , encodeNames (classATs definition)
  , encodeMinimal (classMinimalDef definition)
  ]
  where
    (variables, dependencies) = classTvsFds definition
    encodeIndices = encodeList encodeNumber . mapMaybe (`elemIndex` variables)
    encodeDefaultSignature (method, ty) =
      encodeName (getName method) <> encodeMethodType definition method ty

encodeMinimal :: ClassMinimalDef -> Tokens
encodeMinimal formula = case formula of
  Formula.Var method -> encodeVariant 0 [encodeWord (getOccFS method)]
  Formula.And parts -> encodeVariant 1 [encodeList (encodeMinimal . unLoc) parts]
  Formula.Or parts -> encodeVariant 2 [encodeList (encodeMinimal . unLoc) parts]
  Formula.Parens inner -> encodeMinimal (unLoc inner)

specifyVariables :: [TyVar] -> [Binder]
specifyVariables = map (`Bndr` Invisible SpecifiedSpec)

-- | Encodes the head of an instance. Its synonyms are expanded, so that it can be indexed.
encodeHead :: TyCon -> [Type] -> Scope -> Tokens
encodeHead constructor arguments scope =
  encodeType scope (mkTyConApp constructor (map expandTypeSynonyms arguments))

encodeEquation :: TyCon -> [TyVar] -> [Type] -> Type -> Tokens
encodeEquation family variables arguments result =
  encodeQuantified emptyScope (specifyVariables variables) [] $ \scope ->
    encodeHead family arguments scope <> encodeType scope result

encodeInstance :: ClsInst -> Tokens
encodeInstance definition = mconcat
  [ encodeModule (nameModule (getName definition))
  , encodeBool (isOrphan (is_orphan definition))
  , encodeMaybe encodeNumber overlap
  , encodeQuantified emptyScope (specifyVariables variables) context $
      encodeHead (classTyCon parent) arguments
  ]
  where
    (variables, context, parent, arguments) = instanceSig definition
    overlap
      | isIncoherent definition = Just 3
      | isOverlappable definition = Just (if isOverlapping definition then 2 else 0)
      | isOverlapping definition = Just 1
      | otherwise = Nothing

encodeFamilyInstance :: FamInst -> Tokens
encodeFamilyInstance definition =
  encodeModule definingModule <> encodeBool isOrphanInstance <> case fi_flavor definition of
    DataFamilyInst representation | Just (_, arguments) <- tyConFamInst_maybe representation ->
      encodeVariant 1
        [ encodeQuantified emptyScope (specifyVariables (tyConTyVars representation)) [] $
            encodeHead family arguments
        , encodeDataConstructors representation
        ]
    _ -> encodeVariant 0
      [encodeEquation family (fi_tvs definition) (fi_tys definition) (fi_rhs definition)]
  where
    family = famInstTyCon definition
    definingModule = nameModule (getName definition)
    headNames = prependNames (encodeHead family (fi_tys definition) emptyScope) []
    isOrphanInstance = definingModule `notElem` map nameModule headNames

encodeExports :: [AvailInfo] -> Tokens
encodeExports exports = encodeList encodeExport
  [(name, availName export) | export <- exports, name <- listNames export, not (isSyntax name)]
  where
#if __GLASGOW_HASKELL__ >= 908
    listNames = availNames
#else
    listNames = availNamesWithSelectors
#endif
    isSyntax name = take 1 (getOccString name) `elem` ["(", "["] || getOccFS name `elem` [":", "->"]
    encodeExport (name, parent) =
      (if any (`isWiredInAs` name) ["~", "~~"] then encodeWord (getOccFS name) else encodeName name)
        <> encodeBool (isTyConName name)
        <> encodeMaybe encodeName (if name == parent then Nothing else Just parent)
