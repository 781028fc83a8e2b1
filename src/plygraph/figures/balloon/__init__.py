"""The `balloon` and `balloon3d` figures."""
