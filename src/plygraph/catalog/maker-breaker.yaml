title: Maker–breaker tic-tac-toe
description: >-
  X tries to make three in a row, and O only tries to prevent it. A line of O's counts for nothing.
grid: 3x3
goal: maker-breaker
