"""Figures of graphs. They know states by their numbers, and nothing of the rules."""
