"""Language folders and their built packs."""
