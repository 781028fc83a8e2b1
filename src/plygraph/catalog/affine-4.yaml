# The cell in row y and column x is the point (x, y) over the field of four elements.
title: The affine plane of order 4
description: >-
  Sixteen points and twenty lines of four, with exactly one line through any two points.
lines:
  # slope 0
  - 1-2-3-4
  - 5-6-7-8
  - 9-10-11-12
  - 13-14-15-16
  # slope 1
  - 1-6-11-16
  - 5-2-15-12
  - 9-14-3-8
  - 13-10-7-4
  # slope w
  - 1-10-15-8
  - 5-14-11-4
  - 9-2-7-16
  - 13-6-3-12
  # slope w + 1
  - 1-14-7-12
  - 5-10-3-16
  - 9-6-15-4
  - 13-2-11-8
  # vertical
  - 1-5-9-13
  - 2-6-10-14
  - 3-7-11-15
  - 4-8-12-16
coordinates:
  1: [0, 3]
  2: [1, 3]
  3: [2, 3]
  4: [3, 3]
  5: [0, 2]
  6: [1, 2]
  7: [2, 2]
  8: [3, 2]
  9: [0, 1]
  10: [1, 1]
  11: [2, 1]
  12: [3, 1]
  13: [0, 0]
  14: [1, 0]
  15: [2, 0]
  16: [3, 0]
