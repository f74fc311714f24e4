"""Read RoCS-MT: Reddit sentences as written, as normalized by people, and in German."""

from pathlib import Path

from xopen import xopen

RAW, NORMALIZED, GERMAN = "src.raw-manseg.en", "src.norm-manseg.en", "ref.de"


def stripped_lines(path: Path) -> list[str]:
    with xopen(path, "rt", encoding="utf-8", threads=0) as file:
        return [line.strip() for line in file]


def sentences(data: Path, side: str) -> list[str]:
    return stripped_lines(data / f"mt/rocs-mt/RoCS-MT.{side}.xz")
