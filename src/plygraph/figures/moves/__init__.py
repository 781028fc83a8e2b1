"""The `moves` figure."""
