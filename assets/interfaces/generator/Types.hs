{-# LANGUAGE Haskell2010, CPP, OverloadedStrings #-}

-- | Encodes GHC's types as the @InterfaceType@ of src/interface/model.rs.
module Types
  ( Scope, emptyScope, Binder, encodeBinders, encodeQuantified, encodeForall, encodeFunction
  , encodeType, encodeBuiltIn, splitBinders, getAlias, isPrimitiveEquality, isWiredInAs
  ) where

import GHC.Builtin.Names (ipClassKey)
import GHC.Core.TyCo.Rep (TyLit (..), Type (..))
import GHC.Plugins hiding ((<>))
import GHC.Tc.Utils.TcType (tcSplitPredFunTy_maybe)
import Tokens

#if __GLASGOW_HASKELL__ < 906
type ForAllTyFlag = ArgFlag

tyConForAllTyFlags :: TyCon -> [Type] -> [ForAllTyFlag]
tyConForAllTyFlags = tyConArgFlags

appTyForAllTyFlags :: Type -> [Type] -> [ForAllTyFlag]
appTyForAllTyFlags = appTyArgFlags
#endif

type Binder = VarBndr TyVar ForAllTyFlag

-- | The number of binders in scope, and the index of each.
data Scope = Scope Int (VarEnv Int)

emptyScope :: Scope
emptyScope = Scope 0 emptyVarEnv

-- | Encodes binders, followed by what @encodeRest@ encodes in their scope.
encodeBinders :: Scope -> [Binder] -> (Scope -> Tokens) -> Tokens
encodeBinders outerScope binders encodeRest =
  encodeNumber (length binders) <> mconcat (zipWith encodeBinder scopes binders)
    <> encodeRest (last scopes)
  where
    scopes = scanl bind outerScope binders
    bind (Scope depth indices) binder =
      Scope (depth + 1) (extendVarEnv indices (binderVar binder) depth)
    encodeBinder scope (Bndr variable flag) =
      encodeWord (getOccFS variable) <> encodeType scope (varType variable) <> case flag of
        Invisible InferredSpec -> encodeNumber 0
        Invisible SpecifiedSpec -> encodeNumber 1
        Required -> encodeNumber 2

encodeQuantified :: Scope -> [Binder] -> [Type] -> (Scope -> Tokens) -> Tokens
encodeQuantified outerScope binders context encodeBody =
  encodeBinders outerScope binders $ \scope ->
    encodeList (encodeType scope) context <> encodeBody scope

-- | Encodes a @forall@ type, or only its body if @binders@ and @context@ are empty.
encodeForall :: Scope -> [Binder] -> [Type] -> (Scope -> Tokens) -> Tokens
encodeForall scope [] [] encodeBody = encodeBody scope
encodeForall scope binders context encodeBody =
  encodeVariant 7 [encodeQuantified scope binders context encodeBody]

encodeFunction :: [Type] -> Type -> Scope -> Tokens
encodeFunction parameters result scope =
  foldMap (\parameter -> encodeVariant 6 [encodeType scope parameter]) parameters
    <> encodeType scope result

-- | Splits off the outermost binders, without expanding a synonym.
splitBinders :: Type -> ([Binder], Type)
splitBinders (ForAllTy binder body) = let (rest, inner) = splitBinders body in (binder : rest, inner)
splitBinders body = ([], body)

splitContext :: Type -> ([Type], Type)
splitContext function@FunTy {}
  | Just (constraint, body) <- tcSplitPredFunTy_maybe function =
      let (rest, inner) = splitContext body in (constraint : rest, inner)
splitContext body = ([], body)

typeKindTokens, constraintKindTokens, unknownTokens :: Tokens
typeKindTokens = encodeNumber 8
constraintKindTokens = encodeNumber 9
unknownTokens = encodeNumber 10

encodeType :: Scope -> Type -> Tokens
encodeType scope@(Scope _ indices) ty = case ty of
  TyVarTy variable ->
    maybe unknownTokens (\index -> encodeVariant 0 [encodeNumber index]) (lookupVarEnv indices variable)
  TyConApp constructor arguments -> encodeConstructorApplication scope constructor arguments
  AppTy function argument ->
    encodeApplication scope (encodeType scope function) $
      zip (appTyForAllTyFlags function [argument]) [argument]
  LitTy literal -> encodeVariant 3 [encodeLiteral literal]
  CastTy inner _ -> encodeType scope inner
  CoercionTy _ -> unknownTokens
  FunTy {ft_arg = parameter, ft_res = result}
    | null (fst (splitContext ty)) -> encodeFunction [parameter] result scope
  _ ->
    let (binders, qualified) = splitBinders ty
        (context, body) = splitContext qualified
    in encodeForall scope binders context (`encodeType` body)

encodeLiteral :: TyLit -> Tokens
encodeLiteral (NumTyLit number) = encodeVariant 0 [encodeString (show number)]
encodeLiteral (StrTyLit symbol) = encodeVariant 1 [encodeString (unpackFS symbol)]
#if __GLASGOW_HASKELL__ >= 902
encodeLiteral (CharTyLit character) = encodeVariant 2 [encodeNumber (fromEnum character)]
#endif

encodeApplication :: Scope -> Tokens -> [(ForAllTyFlag, Type)] -> Tokens
encodeApplication scope = foldl apply
  where
    apply function (_, CoercionTy _) = function
    apply function (flag, argument) =
      encodeVariant (if flag == Required then 4 else 5) [function, encodeType scope argument]

encodeConstructorApplication :: Scope -> TyCon -> [Type] -> Tokens
encodeConstructorApplication scope constructor arguments
  | isWiredInAs "TYPE" constructor, isLifted = typeKindTokens
  | isWiredInAs "CONSTRAINT" constructor, isLifted = constraintKindTokens
  | isWiredInAs "FUN" constructor, not (null arguments) = encodeArrow (drop 1 visibleArguments)
  | isWiredInAs "->" constructor = encodeArrow visibleArguments
  | getUnique constructor == ipClassKey, [LitTy (StrTyLit name), value] <- arguments =
      encodeApplication scope (encodeBuiltInType ('?' : unpackFS name)) [(Required, value)]
  | otherwise = encodeApplication scope (encodeConstructor constructor) flaggedArguments
  where
    isLifted = any isLiftedRuntimeRep arguments
    flaggedArguments = zip (tyConForAllTyFlags constructor arguments) arguments
    visibleArguments = filter ((== Required) . fst) flaggedArguments
    encodeArrow = encodeApplication scope (encodeBuiltInType "->")

encodeConstructor :: TyCon -> Tokens
encodeConstructor constructor = case isPromotedDataCon_maybe constructor of
  Just promoted
    -- A constructor in GHC 9.0, and since then a synonym, for which the bundle has a record.
    | isWiredInAs "LiftedRep" promoted -> encodeVariant 1 [encodeName name]
    | isDataConName name -> encodeVariant 2 [maybe (encodeName name) encodeBuiltIn (getSyntax promoted)]
  _ | Just alias <- getAlias constructor, not (isWiredInAs "FUN" constructor) -> alias
    | otherwise -> encodeVariant 1 [encodeName name]
  where
    name = getName constructor
    getSyntax promoted
      | promoted == nilDataCon = Just "[]"
      | promoted == consDataCon = Just ":"
      | otherwise = formatTuple (dataConTyCon promoted)

-- | Returns the built-in syntax that @constructor@ is another name for.
getAlias :: TyCon -> Maybe Tokens
getAlias constructor
  | constructor == listTyCon = Just (encodeBuiltInType "[]")
  | isWiredInAs "Type" constructor = Just typeKindTokens
  | isWiredInAs "Constraint" constructor = Just constraintKindTokens
  | isWiredInAs "FUN" constructor = Just (encodeBuiltInType "->")
  | any (`isWiredInAs` constructor) ["~", "~~"] = Just (encodeBuiltInType (getOccString constructor))
#if __GLASGOW_HASKELL__ < 902
  -- Later releases make the kind of type-level numbers a synonym of Natural.
  | isWiredInAs "Nat" constructor = Just (encodeConstructor naturalTyCon)
#endif
  | otherwise = encodeBuiltInType <$> formatTuple constructor

formatTuple :: TyCon -> Maybe String
formatTuple constructor
  -- GHC also counts a constraint tuple as boxed.
  | isCTupleTyConName (getName constructor), arity /= 1 = Just ("(%" ++ commas arity ++ "%)")
  | isBoxedTupleTyCon constructor, arity /= 1 = Just ("(" ++ commas arity ++ ")")
  | isUnboxedTupleTyCon constructor =
      Just (if unboxedArity == 1 then "(#_#)" else "(#" ++ commas unboxedArity ++ "#)")
  | isUnboxedSumTyCon constructor = Just ("(#" ++ replicate (unboxedArity - 1) '|' ++ "#)")
  | otherwise = Nothing
  where
    arity = tyConArity constructor
    -- Each component also has a RuntimeRep parameter.
    unboxedArity = arity `div` 2
    commas componentCount = replicate (componentCount - 1) ','

encodeBuiltIn :: String -> Tokens
encodeBuiltIn = encodeWord . mkFastString

encodeBuiltInType :: String -> Tokens
encodeBuiltInType name = encodeVariant 1 [encodeBuiltIn name]

-- | Compares by spelling, because GHC's constants for these entities are renamed between releases.
isWiredInAs :: NamedThing a => FastString -> a -> Bool
isWiredInAs spelling entity = getOccFS entity == spelling && isWiredInName (getName entity)

-- | Whether @constraint@ is the unboxed evidence inside @Coercible@, @~@ or @~~@.
isPrimitiveEquality :: Type -> Bool
isPrimitiveEquality (TyConApp constructor _) = any (`isWiredInAs` constructor) ["~#", "~R#"]
isPrimitiveEquality _ = False
