"""Repair, tokens, case and offsets."""
