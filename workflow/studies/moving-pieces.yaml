title: The papers' boards, with pieces that move
sweep:
  base: [flat, holed, 4x4, hyperbolic, spherical]
  pieces: [3, 4]
  moving: [lines, sides, touching, anywhere, oldest]
