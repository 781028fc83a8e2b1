title: Spherical tic-tac-toe
description: >-
  The six faces of a cube, blown up into a sphere. A line is two opposite faces and any third.
tiling: [4, 3]
