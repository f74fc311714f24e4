"""Train a pack on a user's posts, starting from a shipped one."""
