"""A first name, with as much of the surname as tells two children apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mathdice.files.pupils import Pupil
from mathdice.rules.names import MAX_NAME, clean_name, name_key

# Leaves room for part of a surname and a number.
_MAX_FIRST = MAX_NAME - 10


class _Namesake(NamedTuple):
    """Somebody in the class who has the first name in question."""

    name: str
    stub: str  # what follows the first name, as a key
    cut_short: bool

    def fits(self, surname: str) -> bool:
        return surname.startswith(self.stub) if self.cut_short else f"{surname} ".startswith(f"{self.stub} ")


def short_names(pupils: Sequence[Pupil], existing: Collection[str] = ()) -> list[str]:
    """One name for each pupil, in order. A pupil who is already there gets the name that the class has."""
    firsts = [clean_name(clean_name(pupil.first)[:_MAX_FIRST]) for pupil in pupils]
    groups: dict[str, dict[int, str]] = defaultdict(dict)
    for index, pupil in enumerate(pupils):
        groups[name_key(firsts[index])][index] = _key(pupil.surname)
    in_class = {name_key(name): name for name in sorted(existing)}
    taken = set(in_class)
    names: dict[int, str] = {}
    # "Ana María" is settled before "Ana", whose namesake she might seem to be.
    for first in sorted(groups, key=len, reverse=True):
        surnames = groups[first]
        namesakes = _namesakes(first, set(surnames.values()), in_class)
        there = _match(surnames, namesakes)
        claimed = set(there.values())
        in_class = {key: name for key, name in in_class.items() if name not in claimed}
        rivals = set(surnames.values()) | {other.stub for other in namesakes if other.name not in claimed}
        starts = Counter(rival[: end + 1] for rival in rivals for end in range(len(rival)))
        names |= there
        for index in (index for index in surnames if index not in there):
            surname = clean_name(pupils[index].surname) if len(rivals) > 1 or namesakes else ""
            names[index] = _numbered(_with_surname(firsts[index], surname, starts), taken)
    return [names[index] for index in range(len(pupils))]


def _key(surname: str) -> str:
    return name_key(surname).rstrip(". ")


def _namesakes(first: str, surnames: set[str], in_class: dict[str, str]) -> list[_Namesake]:
    found = []
    for key, name in in_class.items():
        if key == first or key.startswith(first + " "):
            rest = key[len(first) :].strip()
            if rest not in surnames:  # the number in "Ada 2" is ours, unless the list has it too
                rest = re.sub(r"(?:^| )\d+$", "", rest)
            found.append(_Namesake(name, _key(rest), cut_short=len(rest) < 2 or rest.endswith(".")))
    return found


def _match(surnames: dict[int, str], namesakes: list[_Namesake]) -> dict[int, str]:
    """Pair each namesake with one pupil at most, the most telling names first."""
    waiting, there, unmatched = dict(surnames), {}, []
    for namesake in sorted(namesakes, key=lambda namesake: (-len(namesake.stub), namesake.cut_short)):
        if fitting := [index for index, surname in waiting.items() if namesake.fits(surname)]:
            index = min(fitting, key=lambda index: waiting[index] != namesake.stub)
            there[index] = namesake.name
            del waiting[index]
        else:
            unmatched.append(namesake)
    # The list may say less than the class does: "Ada" for "Ada L.".
    for index, surname in waiting.items():
        if fuller := next((other for other in unmatched if other.stub[:1].startswith(surname)), None):
            there[index] = fuller.name
            unmatched.remove(fuller)
    return there


def _with_surname(first: str, surname: str, starts: Counter[str]) -> str:
    surname = surname.rstrip(". ")
    room = MAX_NAME - len(f"{first} . 2000")
    stub = surname[:room]
    for end in range(1, len(stub)):
        splits_letter = unicodedata.category(surname[end]).startswith("M")
        if not splits_letter and starts[_key(surname[:end])] == 1:
            stub = surname[:end]
            break
    is_initial = len(stub) == 1 and stub.upper() != stub.lower()
    return clean_name(f"{first} {stub.rstrip('. ')}{'.' if stub != surname or is_initial else ''}")


def _numbered(name: str, taken: set[str]) -> str:
    """The name, with a number if it is taken. It is taken from then on."""
    key, number, suffix = name_key(name), 1, ""
    while key + suffix in taken:
        number += 1
        suffix = f" {number}"
    taken.add(key + suffix)
    return name + suffix
