title: Connect6's turns on 3x4
description: >-
  Three in a row. X places one mark first, and after that each player places two marks a turn, as in Connect6.
grid: 3x4
turns: X(OOXX)
