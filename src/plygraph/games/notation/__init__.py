"""Reads positions as people type them. `moves.py` has the one loop, and the other modules give it their spellings."""
