title: Tic-tac-toe
description: >-
  The familiar game. Take turns, and make three in a row across, down or along a diagonal.
grid: 3x3
