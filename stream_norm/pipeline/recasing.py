"""Add corrections of capitals to a post's edits."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from stream_norm.packs.pack import Pack
from stream_norm.pipeline.spans import apply_edits
from stream_norm.ranking.capitals import FEATURES, CaseDoubts
from stream_norm.ranking.trees import Trees
from stream_norm.result import Edit

CAPITALS, CAPITALIZATION = "capitals", "capitalization"
# What it takes to add a capital, and to remove one, in a post that is written like edited text
# and has no other noise.
_LITTLE_DOUBT, _NO_DOUBT = 0.75, 0.9


class Recaser:
    def __init__(self, pack: Pack, is_protected: Callable[[str], bool]) -> None:
        self._doubts = CaseDoubts(pack)
        self._is_protected = is_protected
        self._trees = Trees(pack.model.capitals, FEATURES)

    def __call__(self, text: str, edits: list[Edit], least: float) -> list[Edit]:
        """Words are recased after the other edits, and keep their length."""
        result = []
        pending = edits[::-1]
        shift = 0  # of the edited text against the original, before the next edit
        changes = self._changes(apply_edits(text, edits), least, noisy=bool(edits))
        for start, end, form, confidence in changes:
            while pending and pending[-1].start + shift + len(pending[-1].replacement) <= start:
                result.append(edit := pending.pop())
                shift += len(edit.replacement) - len(edit.original)
            if not pending or end <= pending[-1].start + shift:
                start, end = start - shift, end - shift
                result.append(
                    Edit(start, end, text[start:end], form, confidence, CAPITALS, CAPITALIZATION)
                )
                continue
            old, at = pending[-1].replacement, start - pending[-1].start - shift
            if at >= 0 and at + len(form) <= len(old):
                new = old[:at] + form + old[at + len(form) :]
                pending[-1] = replace(pending[-1], replacement=new)
        return [edit for edit in result + pending[::-1] if edit.replacement != edit.original]

    def _changes(
        self, text: str, least: float, noisy: bool
    ) -> Iterator[tuple[int, int, str, float]]:
        for start, end, forms, shared, rows, tidy in self._doubts(text):
            chances = self._trees.probabilities(rows, shared)
            best, total = max(chances), sum(chances)
            confidence = round(best / max(total, 1.0), 3)
            form = forms[chances.index(best)]
            if tidy and not noisy and confidence < (_NO_DOUBT if form.islower() else _LITTLE_DOUBT):
                continue
            # It must also be likelier than the word as written.
            if confidence >= least and best > 1 - total and not self._is_protected(text[start:end]):
                yield start, end, form, confidence
