title: The papers' boards, with four pieces each
pieces: 4
sweep:
  base: [flat, holed, 4x4, hyperbolic, spherical]
  moving: [lines, sides, touching, anywhere]
