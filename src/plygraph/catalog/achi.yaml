title: Achi
description: >-
  The Ghanaian game. Each player places four pieces, and then slides one along a line into the one empty cell. Three
  in a row wins.
grid: 3x3
pieces: 4
