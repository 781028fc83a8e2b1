title: The Fano plane
description: >-
  The smallest projective plane: seven points and seven lines of three, one of them drawn bent.
lines: [1-2-3, 1-4-5, 1-7-6, 2-4-6, 2-7-5, 3-7-4, 3-6-5]
coordinates:
  1: [0, 1.732]
  2: [-0.5, 0.866]
  3: [-1, 0]
  4: [0.5, 0.866]
  5: [1, 0]
  6: [0, 0]
  7: [0, 0.577]
