{-# LANGUAGE PatternSynonyms #-}
pattern Pair a b = (Just a, [b])
f (Pair a b) = Pair b a
g :: (Maybe Char, [Bool])
g = f (Pair True 'a')

{-# LANGUAGE PatternSynonyms #-}
pattern First a <- a : _
f = First 'a'  -- ! scope

{-# LANGUAGE PatternSynonyms #-}
pattern First a = a : _  -- ! rule

{-# LANGUAGE PatternSynonyms, ViewPatterns #-}
pattern Size :: Int -> [()]
pattern Size n <- (length -> n) where
  Size n = replicate (f n) ()
f n = case [] of Size m -> m + n

{-# LANGUAGE PatternSynonyms #-}
pattern Zero :: a
pattern Zero <- 0  -- ! signature signature

{-# LANGUAGE PatternSynonyms #-}
pattern Zero = 0
f :: Bool -> ()
f Zero = ()  -- ! instance

{-# LANGUAGE PatternSynonyms #-}
data T = forall a. Show a => T a
pattern Declared :: () => Show a => a -> T
pattern Declared a = T a
pattern Inferred a = T a
f (Declared a) (Inferred b) = (show a ++ show b, Declared 'a', Inferred True)

{-# LANGUAGE PatternSynonyms #-}
data T = forall a. T a
pattern P :: () => Show a => a -> T
pattern P a <- T a  -- ! signature

{-# LANGUAGE PatternSynonyms, GADTs #-}
data E a where { I :: Int -> E Int; B :: Bool -> E Bool }
pattern Number :: () => a ~ Int => Int -> E a
pattern Number n = I n
f :: E a -> a
f (Number n) = n

{-# LANGUAGE PatternSynonyms #-}
pattern Point { x, y } = (x, y)
f p = (x p + 1 :: Int, p { y = 'a' }, Point { x = (), y = () })

{-# LANGUAGE PatternSynonyms #-}
pattern P :: Int -> Maybe Int  -- ! rule
pattern P a b <- Just a@b

{-# LANGUAGE PatternSynonyms #-}
pattern A = Just B  -- ! rule
pattern B = Just A  -- ! rule

{-# LANGUAGE PatternSynonyms #-}
module M (Maybe (.., Some)) where
pattern Some a = Just a

{-# LANGUAGE PatternSynonyms #-}
module M (Bool (.., Some)) where
pattern Some a = Just a  -- ! rule
