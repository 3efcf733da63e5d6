{-# LANGUAGE Haskell2010 #-}

-- | The tokens that the generator prints. src/interface/dump.rs reads them.
module Tokens
  ( Tokens (..), encodeNumber, encodeVariant, encodeBool, encodeList, encodeMaybe, encodeWord
  , encodeString, encodeName, encodeModule, encodeUnit
  ) where

import Data.ByteString.Builder (Builder, byteString, char7, intDec, word64Hex)
import Data.Char (ord)
import GHC.Plugins hiding ((<>))
import GHC.Types.Unique (getKey)

-- | Space-prefixed tokens, and a difference list of the names that they mention.
data Tokens = Tokens {getBuilder :: Builder, prependNames :: [Name] -> [Name]}

instance Semigroup Tokens where
  Tokens left leftNames <> Tokens right rightNames = Tokens (left <> right) (leftNames . rightNames)

instance Monoid Tokens where
  mempty = Tokens mempty id

createToken :: Builder -> Tokens
createToken builder = Tokens (char7 ' ' <> builder) id

encodeNumber :: Int -> Tokens
encodeNumber = createToken . intDec

-- | Encodes the variant with index @tag@ of an enum in src/interface/model.rs, with its fields.
encodeVariant :: Int -> [Tokens] -> Tokens
encodeVariant tag fields = mconcat (encodeNumber tag : fields)

encodeBool :: Bool -> Tokens
encodeBool = encodeNumber . fromEnum

encodeList :: (a -> Tokens) -> [a] -> Tokens
encodeList encode items = encodeNumber (length items) <> foldMap encode items

encodeMaybe :: (a -> Tokens) -> Maybe a -> Tokens
encodeMaybe encode = maybe (encodeNumber 0) (\item -> encodeVariant 1 [encode item])

-- | Encodes a string that has no white space.
encodeWord :: FastString -> Tokens
encodeWord string = createToken (char7 '\'' <> byteString (bytesFS string))

-- | Encodes any string, as its code points.
encodeString :: String -> Tokens
encodeString = createToken . (char7 '"' <>) . foldMap (\code -> intDec (ord code) <> char7 ',')

-- | Encodes a key, which a @name@ line defines.
encodeName :: Name -> Tokens
encodeName name = (createToken (word64Hex key)) {prependNames = (name :)}
  where key = fromIntegral (getKey (nameUnique name))

encodeUnit :: UnitId -> Tokens
encodeUnit = encodeWord . unitIdFS

encodeModule :: Module -> Tokens
encodeModule definingModule =
  encodeUnit (toUnitId (moduleUnit definingModule))
    <> encodeWord (moduleNameFS (moduleName definingModule))
