title: Misère wild tic-tac-toe
description: >-
  On each turn the mover places an X or an O, as they please. Whoever completes three alike in a row loses.
base: wild
goal: misere
