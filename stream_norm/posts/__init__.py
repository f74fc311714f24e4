"""Records in, events out."""
