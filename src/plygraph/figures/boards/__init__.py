"""What the figures of boards share: a board's sketch, which needs no matplotlib, and the drawing of cells and marks."""
