title: The football
description: Twelve pentagons and twenty hexagons on a sphere. A line is three touching cells along a great circle.
tiling: 5.6.6
