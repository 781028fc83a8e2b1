title: Hex on 4x4
description: >-
  X wants a chain of touching cells from the top side to the bottom, and O wants one from left to right. A
  full board always holds one of the two.
cells: [a1, b1, c1, d1, a2, b2, c2, d2, a3, b3, c3, d3, a4, b4, c4, d4]
# Each chain that has no cell to spare, from one of a player's sides to the other.
x_lines: [
  a1-a2-b2-c2-d2-d3-c4, a1-a2-b2-c2-d2-d3-d4, a1-a2-b2-c2-c3-d3-d4, a1-a2-b2-c2-c3-b4, a1-a2-b2-c2-c3-c4,
  a1-a2-b2-b3-c3-d3-d4, a1-a2-b2-b3-c3-c4, a1-a2-b2-b3-a4, a1-a2-b2-b3-b4, a1-a2-a3-b3-c2-d2-d3-c4,
  a1-a2-a3-b3-c2-d2-d3-d4, a1-a2-a3-b3-c3-d3-d4, a1-a2-a3-b3-c3-c4, a1-a2-a3-b3-b4, a1-a2-a3-a4,
  b1-a2-a3-b3-c2-d2-d3-c4, b1-a2-a3-b3-c2-d2-d3-d4, b1-a2-a3-b3-c3-d3-d4, b1-a2-a3-b3-c3-c4, b1-a2-a3-b3-b4,
  b1-a2-a3-a4, b1-b2-c2-d2-d3-c4, b1-b2-c2-d2-d3-d4, b1-b2-c2-c3-d3-d4, b1-b2-c2-c3-b4, b1-b2-c2-c3-c4,
  b1-b2-a3-a4, b1-b2-b3-c3-d3-d4, b1-b2-b3-c3-c4, b1-b2-b3-a4, b1-b2-b3-b4, c1-b2-a3-a4, c1-b2-b3-c3-d3-d4,
  c1-b2-b3-c3-c4, c1-b2-b3-a4, c1-b2-b3-b4, c1-c2-d2-d3-c4, c1-c2-d2-d3-d4, c1-c2-b3-a4, c1-c2-b3-b4,
  c1-c2-c3-d3-d4, c1-c2-c3-b4, c1-c2-c3-c4, d1-c2-b2-a3-a4, d1-c2-b3-a4, d1-c2-b3-b4, d1-c2-c3-d3-d4,
  d1-c2-c3-b4, d1-c2-c3-c4, d1-d2-c3-b3-a4, d1-d2-c3-b4, d1-d2-c3-c4, d1-d2-d3-c4, d1-d2-d3-d4
  ]
o_lines: [
  a1-b1-b2-b3-b4-c4-d3, a1-b1-b2-b3-b4-c4-d4, a1-b1-b2-b3-c3-c4-d4, a1-b1-b2-b3-c3-d2, a1-b1-b2-b3-c3-d3,
  a1-b1-b2-c2-c3-c4-d4, a1-b1-b2-c2-c3-d3, a1-b1-b2-c2-d1, a1-b1-b2-c2-d2, a1-b1-c1-c2-b3-b4-c4-d3,
  a1-b1-c1-c2-b3-b4-c4-d4, a1-b1-c1-c2-c3-c4-d4, a1-b1-c1-c2-c3-d3, a1-b1-c1-c2-d2, a1-b1-c1-d1,
  a2-b1-c1-c2-b3-b4-c4-d3, a2-b1-c1-c2-b3-b4-c4-d4, a2-b1-c1-c2-c3-c4-d4, a2-b1-c1-c2-c3-d3, a2-b1-c1-c2-d2,
  a2-b1-c1-d1, a2-b2-b3-b4-c4-d3, a2-b2-b3-b4-c4-d4, a2-b2-b3-c3-c4-d4, a2-b2-b3-c3-d2, a2-b2-b3-c3-d3,
  a2-b2-c1-d1, a2-b2-c2-c3-c4-d4, a2-b2-c2-c3-d3, a2-b2-c2-d1, a2-b2-c2-d2, a3-b2-c1-d1, a3-b2-c2-c3-c4-d4,
  a3-b2-c2-c3-d3, a3-b2-c2-d1, a3-b2-c2-d2, a3-b3-b4-c4-d3, a3-b3-b4-c4-d4, a3-b3-c2-d1, a3-b3-c2-d2,
  a3-b3-c3-c4-d4, a3-b3-c3-d2, a3-b3-c3-d3, a4-b3-b2-c1-d1, a4-b3-c2-d1, a4-b3-c2-d2, a4-b3-c3-c4-d4,
  a4-b3-c3-d2, a4-b3-c3-d3, a4-b4-c3-c2-d1, a4-b4-c3-d2, a4-b4-c3-d3, a4-b4-c4-d3, a4-b4-c4-d4
  ]
coordinates: {
  a1: [0, 2.598], b1: [1, 2.598], c1: [2, 2.598], d1: [3, 2.598],
  a2: [0.5, 1.732], b2: [1.5, 1.732], c2: [2.5, 1.732], d2: [3.5, 1.732],
  a3: [1, 0.866], b3: [2, 0.866], c3: [3, 0.866], d3: [4, 0.866],
  a4: [1.5, 0], b4: [2.5, 0], c4: [3.5, 0], d4: [4.5, 0],
  }
