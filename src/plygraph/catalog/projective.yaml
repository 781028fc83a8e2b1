title: Tic-tac-toe on the projective plane
description: >-
  Each side is joined to the opposite one with a half twist, so a line that leaves the board returns mirrored.
grid: 3x3
wrap: projective
