"""Train the character model."""
