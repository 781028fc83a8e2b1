"""The `layered` figure, whose rows `opening` and `perfect-play` also use."""
