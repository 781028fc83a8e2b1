title: The papers' boards, with two pieces each
pieces: 2
sweep:
  base: [flat, holed, 4x4, hyperbolic, spherical]
  moving: [lines, sides, touching, anywhere, oldest]
