"""Variants: from a file, a catalog name or keyword arguments to a game, or to a family of games."""
