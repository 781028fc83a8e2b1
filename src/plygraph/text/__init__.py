"""Words and numbers for people: errors, phrases and amounts."""
