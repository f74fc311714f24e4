"""The packs that commands start from, and the folders that they build into."""

from pathlib import Path

from stream_norm.errors import StreamNormError
from stream_norm.packs.pack import BUILT, MANIFEST, Pack, open_pack, shipped_packs


def shipped_folder(language: str) -> Path:
    packs = shipped_packs()
    if language not in packs:
        raise StreamNormError(f"no shipped pack for {language!r}: choose from {', '.join(packs)}")
    return packs[language]


def pack_for(language: str, own: Path | None) -> Pack:
    """The pack in `own`, or else the shipped one."""
    pack = open_pack(own or shipped_folder(language))
    if pack.language != language:
        raise StreamNormError(f"the pack in {own} is for {pack.language}, not {language}")
    return pack


def check_replaceable(folder: Path) -> None:
    """A build replaces `folder`/pack, with all that it holds."""
    built = folder / BUILT
    if built.exists() and not (built / MANIFEST).exists() and any(built.iterdir()):
        raise StreamNormError(f"{built} is not a pack, and would be lost: move it away first")
