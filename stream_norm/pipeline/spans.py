"""Apply edits, and carry them between the repaired text, the original and its tokens."""

from collections.abc import Callable, Iterable, Sequence

from stream_norm.result import Edit, Entity, Post, Token
from stream_norm.text.repair import Repaired, repair
from stream_norm.text.tokenizer import Span, tokenize

REPAIR, ENCODING = "repair", "encoding"


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    position = 0
    for edit in edits:
        pieces += (text[position : edit.start], edit.replacement)
        position = edit.end
    pieces.append(text[position:])
    return "".join(pieces)


def edits_on_original(text: str, repaired: Repaired, edits: list[Edit]) -> list[Edit]:
    """Move the edits of the repaired text to the original, and add the repairs."""
    for edit in edits:
        edit.start, edit.end = repaired.to_original(edit.start, edit.end)
        edit.original = text[edit.start : edit.end]
    fixes = [
        Edit(fix.start, fix.end, text[fix.start : fix.end], fix.replacement, 1.0, REPAIR, ENCODING)
        for fix in repaired.fixes
    ]
    if not edits:
        return fixes
    # A word's edit takes in the repairs inside the word.
    merged: list[Edit] = []
    for edit in sorted(edits + fixes, key=lambda edit: (edit.start, -edit.end)):
        if not merged or edit.start >= merged[-1].end:
            merged.append(edit)
    return merged


def entities_on_original(text: str, repaired: Repaired, entities: Iterable[Entity]) -> list[Entity]:
    spans = ((entity.kind, repaired.to_original(entity.start, entity.end)) for entity in entities)
    return [Entity(kind, text[start:end], start, end) for kind, (start, end) in spans]


def edited_spans(text: str, spans: Iterable[tuple[int, int]], edits: Sequence[Edit]) -> list[str]:
    """What each of these sorted spans becomes. An edit over several goes to the first."""
    results = []
    number = 0
    for start, end in spans:
        while number < len(edits) and edits[number].end <= start:
            number += 1
        pieces: list[str] = []
        position = start
        while number < len(edits) and (edit := edits[number]).start < end:
            if edit.start >= start:
                pieces += (text[position : edit.start], edit.replacement)
            position = edit.end
            if position > end:
                break
            number += 1
        results.append("".join(pieces) + text[position:end])
    return results


def tokens_of(post: Post, tokenize: Callable[[str], list[Span]] = tokenize) -> list[Token]:
    repaired = repair(post.text)
    if repaired is None:
        found = tokenize(post.text)
    else:
        found = []
        for kind, *span in tokenize(repaired.text):
            start, end = repaired.to_original(*span)
            if found and start < found[-1][2]:  # one repair gave several tokens
                kind, start, _ = found.pop()
            found.append((kind, start, end))
    normalized = edited_spans(post.text, (token[1:] for token in found), post.edits)
    return [
        Token(post.text[start:end], start, end, kind, text)
        for (kind, start, end), text in zip(found, normalized, strict=True)
    ]
