"""Gather the licence of everything in the Windows bundle, and fail if one is missing."""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

_LICENCE = re.compile("licen[cs]e|copying|notice|authors", re.IGNORECASE)
_PUBLIC_DOMAIN = {"libsqlite"}
# chardet 7 is a rewrite under 0BSD of a library under the LGPL, and whether it may be is disputed. It is
# bundled unchanged, with its source, and can be replaced, so that the terms of either are met.
_ALSO = {"chardet": [Path("/usr/share/common-licenses/LGPL-2.1")]}
# The LGPL asks for this notice, as well as for its text and the library's source.
_LGPL_NOTICE = """
MathDice uses zeroconf under the GNU Lesser General Public License, 2.1 or later. Its source is bundled,
unchanged, in python\\Lib\\site-packages\\zeroconf. You may change or replace it: delete its __pycache__
folders afterwards.
"""


class Part(NamedTuple):
    name: str
    version: str
    terms: str
    texts: list[Path]


def conda_parts(conda: Path, python: Path) -> Iterator[Part]:
    bundled = {file.name for file in python.rglob("*.dll")}
    for record in (conda / "conda-meta").glob("*.json"):
        about = json.loads(record.read_text())
        if bundled & {Path(file).name for file in about["files"]}:
            texts = Path(about["extracted_package_dir"], "info", "licenses").rglob("*")
            yield Part(about["name"], about["version"], about["license"], list(filter(Path.is_file, texts)))


def library_parts(python: Path) -> Iterator[Part]:
    for library in distributions(path=[str(python / "Lib" / "site-packages")]):
        about = library.metadata
        terms = about["License-Expression"] or about["License"] or ""
        files = [file for file in library.files or () if file.suffix not in (".py", ".pyc")]
        texts = [Path(file.locate()) for file in files if _LICENCE.search(str(file))]
        yield Part(library.name, library.version, terms if 0 < len(terms) < 60 else "see its folder", texts)


def main(conda: Path, python: Path, target: Path) -> None:
    nsis = Part("NSIS", "3", "zlib, and others", [Path("/usr/share/doc/nsis/copyright")])
    parts = sorted([*conda_parts(conda, python), *library_parts(python), nsis], key=lambda p: p.name.lower())
    for part in parts:
        if not part.texts and part.name not in _PUBLIC_DOMAIN:
            sys.exit(f"{part.name} came with no licence.")
        for number, text in enumerate([*part.texts, *_ALSO.get(part.name, ())], 1):
            (target / part.name).mkdir(parents=True, exist_ok=True)
            ending = "" if text.suffix[1:].isalpha() else ".txt"  # so that a double click opens it
            shutil.copyfile(text, target / part.name / f"{number}-{text.name}{ending}")
    lines = [f"{part.name} {part.version}: {part.terms}\n" for part in parts]
    (target / "CONTENTS.txt").write_text("".join(lines) + _LGPL_NOTICE, newline="\r\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
