title: Harary's animal Tippy
description: >-
  Make the Z-shaped tetromino with your own marks. It may be turned or reflected.
grid: 3x3
shapes: [XX./.XX]
