title: Vanishing tic-tac-toe
description: >-
  Each player keeps only their last three marks: a fourth makes the oldest vanish. Three in a row wins.
grid: 3x3
pieces: 3
moving: oldest
