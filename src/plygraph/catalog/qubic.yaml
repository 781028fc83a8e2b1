title: Qubic
description: >-
  Four in a row on a cube of side four. A line may lie in one layer, or pass through all four.
grid: 4x4x4
symmetry: full
