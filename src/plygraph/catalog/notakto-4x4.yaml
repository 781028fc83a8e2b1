title: Notakto on 4x4
description: >-
  Both players place X marks, and whoever completes four in a row loses.
base: notakto
grid: 4x4
