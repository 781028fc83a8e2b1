title: Seven hexagons
description: >-
  A hexagon and the six round it. Every line passes through the middle one.
tiling: [6, 3]
