"""From a word to a decision, and from a post to its edits."""
