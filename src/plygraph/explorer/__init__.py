"""The explorer: one page on which a variant is played beside its graph."""
