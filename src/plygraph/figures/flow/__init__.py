"""The `flow` figure."""
