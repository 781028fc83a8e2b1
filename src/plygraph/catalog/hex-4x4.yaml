title: Hex on 4x4
description: >-
  X wants a chain of touching cells from the top side to the bottom, and O wants one from left to right. A
  full board always holds one of the two.
base: hex
hexagons: 4x4
