title: Harary's animal Elly
description: >-
  Make the L-shaped tetromino with your own marks. It may be turned or reflected.
grid: 4x4
shapes: [XXX/X..]
