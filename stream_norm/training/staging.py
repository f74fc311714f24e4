"""Write a pack aside, name it, and put it in place once it is whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from stream_norm.packs.pack import BUILT, FORMAT, MANIFEST


@contextmanager
def staged_pack(folder: Path) -> Iterator[Path]:
    """An empty folder that becomes `folder`/pack if all goes well. Its parent is scratch space."""
    with TemporaryDirectory(dir=folder, prefix=".building-") as scratch:
        built = Path(scratch, BUILT)
        built.mkdir()
        yield built
        # Running processes keep the files that they have mapped.
        shutil.rmtree(folder / BUILT, ignore_errors=True)
        built.rename(folder / BUILT)


def write_manifest(built: Path, language: str, **more: str) -> None:
    """The pack's id is a digest of the files that are in it now."""
    digest = sha256(b"".join(path.read_bytes() for path in sorted(built.iterdir()))).hexdigest()
    manifest = {"format": FORMAT, "language": language, "id": f"{language}-{digest[:6]}", **more}
    (built / MANIFEST).write_bytes(orjson.dumps(manifest, option=orjson.OPT_INDENT_2) + b"\n")
