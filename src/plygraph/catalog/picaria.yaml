title: Picaria
description: >-
  The Zuni game, on nine points. Each player places three pieces, and then moves one to any empty cell that touches
  it. Three in a row wins.
grid: 3x3
pieces: 3
moving: touching
