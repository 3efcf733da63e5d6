{-# LANGUAGE TypeFamilies #-}
-- A closed family tries its equations in order.
module Family where

type family Stored a where
  Stored Bool = Int
  Stored [x] = [Stored x]
  Stored a = a

flags :: Stored [Bool]
flags = [1, 0, 1]

store :: a -> Stored a
store value = value
