title: Hyperbolic heptagons
description: >-
  A heptagon and the seven round it. A line enters the middle one by a side, and leaves by either of the two
  farthest sides.
tiling: [7, 3]
directions: bent
