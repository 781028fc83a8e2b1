title: The papers' boards, with three pieces each
pieces: 3
sweep:
  base: [flat, holed, 4x4, hyperbolic, spherical]
  moving: [lines, sides, touching, anywhere, oldest]
