"""Reading a class list as the command does."""

from mathdice.files.roster import read_roster
from mathdice.files.uploads import open_upload


def read(given):
    return read_roster(open_upload(given.encode() if isinstance(given, str) else given))


def firsts(given):
    return [pupil.first for pupil in read(given).pupils]


def worries(given):
    return {doubt.worry for doubt in read(given).doubts}
