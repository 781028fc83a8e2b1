title: Nine holes
description: >-
  Each player places three pieces, and then moves one to any empty cell. A row or a column wins, but a diagonal does
  not.
grid: 3x3
directions: sides
pieces: 3
moving: anywhere
