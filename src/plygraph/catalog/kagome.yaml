title: Kagome
description: Hexagons and triangles, as in a woven basket. A line may pass through a side or a corner.
tiling: 6.3.6.3
