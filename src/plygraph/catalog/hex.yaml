title: Hex
description: >-
  X wants a chain of touching cells from the top side to the bottom, and O wants one from left to right. A
  full board always holds one of the two.
hexagons: 5x5
x_joins: [top, bottom]
o_joins: [left, right]
