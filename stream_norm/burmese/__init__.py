"""Burmese: encodings, syllables, words, spelling and Myanglish."""
