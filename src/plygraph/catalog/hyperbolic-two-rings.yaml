title: Two rings of the hyperbolic board
description: >-
  Squares of the hyperbolic plane, five at each corner, two rings deep. No opening is banned.
tiling: [4, 5]
rings: 2
