title: Connect Four on 4x4
description: >-
  Marks fall to the lowest empty cell of their column, and four in a row wins.
grid: 4x4
gravity: true
