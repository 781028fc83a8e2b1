title: Centre removed
description: >-
  Tic-tac-toe without its centre, so that only the four sides are lines.
grid: 3x3
holes: [5]
