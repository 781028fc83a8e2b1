"""What every figure is drawn on: the page, its type and colours, and pictures of dense marks."""
