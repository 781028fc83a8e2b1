"""What the figures of graphs share: places and paths, icons, colours and highlights. They know states by number."""
