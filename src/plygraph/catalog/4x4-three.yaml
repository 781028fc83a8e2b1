title: Three in a row on 4x4
description: >-
  Three in a row on four rows of four, across, down or along a diagonal.
grid: 4x4
k: 3
