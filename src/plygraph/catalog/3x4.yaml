title: Three in a row on 3x4
description: >-
  Three in a row on three rows of four. One more column than tic-tac-toe has changes its result.
grid: 3x4
