title: Four in a row on 4x4
description: >-
  Tic-tac-toe one size up. A line is a whole row, a whole column or one of the two long diagonals.
grid: 4x4
