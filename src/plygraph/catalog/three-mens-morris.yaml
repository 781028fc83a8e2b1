title: Three men's morris
description: >-
  Each player places three pieces, and then slides one a turn to the next cell along a line. Three in a row wins.
grid: 3x3
pieces: 3
