title: Order and Chaos on 3x3
description: >-
  Either player may place an X or an O. Order, who moves first and is called X, wants three alike in a row.
  Chaos wants to fill the board without that.
grid: 3x3
marks: either
goal: maker-breaker
