"""Figures of boards: the lines, a position, its moves, and an argument as a tree of boards."""
