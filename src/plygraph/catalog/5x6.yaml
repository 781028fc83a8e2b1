title: Four in a row on 5x6
grid: 5x6
k: 4
