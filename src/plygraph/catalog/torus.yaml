title: Tic-tac-toe on a torus
description: >-
  Opposite sides are joined, so the broken diagonals are lines too. The twelve lines are those of the affine
  plane of order 3.
grid: 3x3
wrap: torus
