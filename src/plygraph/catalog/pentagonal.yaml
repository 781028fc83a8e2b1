title: Hyperbolic pentagons
description: >-
  Pentagons of the hyperbolic plane, four at each corner. A line enters a cell by a side and leaves by a
  corner.
tiling: [5, 4]
