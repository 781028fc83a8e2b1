title: Thue–Morse turns
description: >-
  Tic-tac-toe with the turns shared out by the Thue–Morse sequence: X, O, O, X, O, X, X, O, O.
grid: 3x3
turns: thue-morse
