"""The `spring` figure."""
