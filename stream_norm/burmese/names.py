"""The names that a Burmese edit's `analyzer` takes, besides `domain`."""

ZAWGYI, MARKS, LOOKALIKE = "zawgyi", "marks", "lookalike"
REPETITION, WORDLIST = "repetition", "wordlist"  # as in the other languages
SIMILARITY, CONTEXT, MYANGLISH = "similarity", "context", "myanglish"
ANALYZERS = (ZAWGYI, MARKS, LOOKALIKE, REPETITION, WORDLIST, SIMILARITY, CONTEXT, MYANGLISH)

# The analyzers whose edits all have one category.
CATEGORY_OF = {
    ZAWGYI: "encoding",
    MARKS: "encoding",
    LOOKALIKE: "encoding",
    REPETITION: "repetition",
    MYANGLISH: "phonetic",
}
