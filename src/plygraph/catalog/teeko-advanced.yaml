title: Advanced Teeko
description: >-
  Teeko in which the corners of an upright square of any size also win, which makes 58 lines.
base: teeko
shapes: [XXXX, X.../.X../..X./...X, XX/XX, X.X/.../X.X, X..X/..../..../X..X, X...X/...../...../...../X...X]
