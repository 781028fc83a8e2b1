"""The public Python interface. Each piece is a thin caller of what the command and the workflow also use."""
