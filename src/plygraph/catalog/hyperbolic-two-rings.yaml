title: Two rings of the hyperbolic board
tiling: [4, 5]
rings: 2
