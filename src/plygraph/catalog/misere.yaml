title: Misère tic-tac-toe
description: >-
  Tic-tac-toe turned round: whoever makes three in a row loses.
grid: 3x3
goal: misere
