"""The `strategy` figure, and the graph of a proof's cases."""
