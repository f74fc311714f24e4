"""Score a pack on labelled posts, and report what it gets wrong."""
