"""Find noisy words and their standard forms in unlabelled posts."""
