title: Three in a row on a Möbius band
description: >-
  The left side is joined to the right with a half twist, so a line that leaves at the top returns at the
  bottom.
grid: 3x4
wrap: mobius
