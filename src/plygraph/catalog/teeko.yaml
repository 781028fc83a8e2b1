title: Teeko
description: >-
  John Scarne's game. Each player places four pieces, and then moves one to any empty cell that touches it. Four in a
  row wins, and so does a square of four cells that touch.
grid: 5x5
shapes: [XXXX, X.../.X../..X./...X, XX/XX]
pieces: 4
moving: touching
