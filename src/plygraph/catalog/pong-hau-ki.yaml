title: Pong hau k'i
description: >-
  Each player has two pieces on five points, and slides one along a path into the empty point. Whoever can't move
  loses.
cells: [1, 2, 3, 4, 5]
coordinates: {1: [0, 2], 2: [2, 2], 3: [1, 1], 4: [0, 0], 5: [2, 0]}
pieces: 2
moving: [1-4-5-2, 1-3-5, 2-3-4]
start: X1 X2 O4 O5
