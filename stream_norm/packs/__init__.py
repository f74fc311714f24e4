"""Language packs and domain lexicons."""
