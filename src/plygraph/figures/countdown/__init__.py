"""The `countdown` figure."""
