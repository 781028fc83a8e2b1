title: The opening of Qubic
description: >-
  The first three moves of four in a row on a cube, which are few enough to count and draw.
grid: 4x4x4
symmetry: full
depth: 3
