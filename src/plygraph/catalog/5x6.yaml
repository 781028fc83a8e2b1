title: Four in a row on 5x6
description: >-
  Four in a row on five rows of six, across, down or along a diagonal.
grid: 5x6
k: 4
