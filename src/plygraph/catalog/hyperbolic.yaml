# The board of Chen and Suri, "A Hyperbolic Variant of Tic-Tac-Toe" (Bridges 2023).
title: Hyperbolic tic-tac-toe
description: >-
  Chen and Suri's board: squares of the hyperbolic plane, five at each corner. X may not open in the centre.
tiling: [4, 5]
banned_openings: [13]
