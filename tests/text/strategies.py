"""Texts made of the fragments that the tokenizer and the repairs react to."""

from hypothesis import strategies as st

FRAGMENTS = [
    *" \n\t\xa0\x1f.,:;!?'’\"`@#$&*_-/\\()<>^=+%…",
    *["  ", " `", "` ", "```", "u", "xD", "so", "Word", "3", "12", "é", "中", "ℹ", ".com", ".txt"],
    *["http://", "https://t.co/", "www.", "😀", "🏽", "🇦", "\u200d", "\ufe0f", "\u20e3"],
    *["\u0301", "\u0323", "\ud83d", "\ude00", "\ue000", "Ã©", "â€™", "ðŸ˜€", "Ã", "â€", "“"],
    *["&amp;", "amp;", "&lt;", "&#769;", "&Atilde;", "&copy;", "&#32;", "&#1;", "&#xe000;"],
]

posts = st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join) | st.text(max_size=20)
