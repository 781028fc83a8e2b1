title: Four in a row on 5x5
description: >-
  Four in a row on five rows of five, across, down or along a diagonal.
grid: 5x5
k: 4
