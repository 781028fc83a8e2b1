title: The game of Y
description: >-
  Each player wants one chain of touching cells that meets all three sides of the triangle. A corner is on two
  sides. A full board always holds such a chain for just one player.
hexagons: triangle 5
joins: [left, right, bottom]
