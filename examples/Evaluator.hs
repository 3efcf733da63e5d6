{-# LANGUAGE GADTs #-}
-- Each constructor fixes the type of its result.
module Evaluator where

data Expr a where
  Number :: Int -> Expr Int
  Less :: Expr Int -> Expr Int -> Expr Bool

eval :: Expr a -> a
eval (Number n) = n
eval (Less x y) = eval x - eval y
