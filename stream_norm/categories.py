"""The names that an edit's `category` takes."""

# The taxonomy of van der Goot, van Noord and van Noord (2018), in its order.
TAXONOMY = (
    "typo",
    "missing_apostrophe",
    "spelling",
    "split",
    "merge",
    "phrasal_abbreviation",
    "repetition",
    "shortening_vowels",
    "shortening_end",
    "shortening_other",
    "phonetic",
    "regular_transformation",
    "slang",
    "unknown",
)
CATEGORIES = (*TAXONOMY, "encoding", "capitalization")
