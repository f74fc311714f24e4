"""Show a post's edits in Jupyter."""

from html import escape

from stream_norm.result import Edit, Post

# Translucent colours suit both a light and a dark theme.
_REMOVED = "background:#e5484d33;border-radius:3px;padding:0 2px"
_ADDED = "background:#30a46c40;border-radius:3px;padding:0 2px;text-decoration:none"
# These classes keep MathJax from setting the text between two dollar signs as a formula.
_PLAIN = "tex2jax_ignore mathjax_ignore"


def post_html(post: Post) -> str:
    """The text with its edits marked, and a table of them. All that is the post's is escaped."""
    parts = []
    done = 0
    for edit in post.edits:
        parts += [
            escape(post.text[done : edit.start]),
            f'<del style="{_REMOVED}">{escape(edit.original)}</del>',
            f'<ins style="{_ADDED}">{escape(edit.replacement)}</ins>',
        ]
        done = edit.end
    parts.append(escape(post.text[done:]))
    text = f'<p dir="auto" style="white-space:pre-wrap">{"".join(parts)}</p>'
    count = len(post.edits)
    summary = f"{escape(post.lang)}, {count or 'no'} edit{'' if count == 1 else 's'}"
    if not post.edits:
        return f'<div class="{_PLAIN}">{text}<small>{summary}</small></div>'
    heading = _row("th", "original", "replacement", "confidence", "analyzer", "category")
    table = f"<table>{heading}{''.join(map(_edit_row, post.edits))}</table>"
    return (
        f'<div class="{_PLAIN}">{text}<details><summary>{summary}</summary>{table}</details></div>'
    )


def _edit_row(edit: Edit) -> str:
    confidence = f"{edit.confidence:.2f}"
    return _row("td", edit.original, edit.replacement, confidence, edit.analyzer, edit.category)


def _row(tag: str, *cells: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
