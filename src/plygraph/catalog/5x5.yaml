title: Four in a row on 5x5
grid: 5x5
k: 4
