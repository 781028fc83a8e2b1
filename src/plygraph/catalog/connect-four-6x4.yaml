title: Connect Four, six columns by four rows
description: >-
  Connect Four on a smaller frame. Marks fall to the lowest empty cell of their column.
grid: 4x6
k: 4
gravity: true
