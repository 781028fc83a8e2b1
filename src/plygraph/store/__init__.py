"""Folders that plygraph writes, of a graph or of a proof: how they are put in place, and known to be whole."""
