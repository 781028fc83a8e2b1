"""What each kind of figure shows: a layout, what the user adds to it, and the words that go with it."""
