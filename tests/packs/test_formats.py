"""format-1/ is the pack of tests/training/test_build.py, as release 0.1.0 built it."""

import shutil
from pathlib import Path

import pytest

from stream_norm import Normalizer
from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import FORMAT, MANIFEST

RELEASED = Path(__file__).with_name("format-1")


@pytest.mark.parametrize(
    ("text", "as_released"),
    [
        ("dobro Kuca, hvl", "dobro Kuća, hvala"),
        ("Хвл", "Хвала"),
        ("neznam", "ne znam"),
        ("molim radit ću", "molim radit ću"),
        ("dobrooo jutrooo, suma", "dobro jutro, šuma"),
    ],
)
def test_a_pack_of_format_1_gives_what_it_gave(text, as_released):
    assert Normalizer(packs=[RELEASED]).normalize(text, "xx").normalized == as_released


def test_a_pack_of_a_later_format_asks_for_an_upgrade(tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "pack")
    (folder / MANIFEST).write_text(f'{{"format": {FORMAT + 1}, "language": "xx", "id": "xx-1"}}')
    with pytest.raises(StreamNormError, match="upgrade stream-norm"):
        Normalizer(packs=[folder])
