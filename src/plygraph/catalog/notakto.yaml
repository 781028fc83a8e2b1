title: Notakto
description: >-
  Both players place X marks, and whoever completes three in a row loses.
grid: 3x3
marks: shared
goal: misere
