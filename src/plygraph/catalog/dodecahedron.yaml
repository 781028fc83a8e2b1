title: The dodecahedron
description: >-
  Twelve pentagons on a sphere. A line is three faces, entering the middle one by a side and leaving by either
  of the two farthest sides.
tiling: [5, 3]
directions: bent
