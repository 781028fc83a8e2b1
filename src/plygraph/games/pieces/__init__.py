"""Games in which each player has a few pieces, and moves them once they are all placed."""
