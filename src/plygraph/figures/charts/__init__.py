"""Charts that set variants side by side."""
