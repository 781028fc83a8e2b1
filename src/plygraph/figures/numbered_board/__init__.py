"""The `board` figure."""
