"""A game's graph as three tables: made by its family's solver, viewed a ply at a time, written and read back."""
