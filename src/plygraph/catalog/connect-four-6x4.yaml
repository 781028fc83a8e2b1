title: Connect Four, six columns by four rows
grid: 4x6
k: 4
gravity: true
