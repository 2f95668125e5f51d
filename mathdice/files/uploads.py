"""Tell the kind of an uploaded file from its content, and open it."""

import re

import chardet

from mathdice.files.refusals import Cause, RosterError
from mathdice.files.sheet import Sheet
from mathdice.files.text_lists import read_text
from mathdice.files.workbooks import read_workbook

_REFUSED = {
    Cause.OLD_OR_LOCKED: rb"\xd0\xcf\x11\xe0",
    Cause.DOCUMENT: rb"%PDF-|\{\\rtf|(\xef\xbb\xbf)?\s*<(?i:!doctype|html|\?xml|table|meta|head)",
    Cause.PICTURE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0|RIFF....WEBP|\0...ftyp",
}
# One Latin code page only: a few names are too little text to tell several apart.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932"),
]


def open_upload(data: bytes) -> list[Sheet]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data)
    for cause, signature in _REFUSED.items():
        if re.match(signature, data, re.DOTALL):
            raise RosterError(cause)
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, prefer_superset=True)["encoding"]
    if encoding is None:
        raise RosterError(Cause.UNREADABLE)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise RosterError(Cause.UNREADABLE) from error
    return [read_text(text)]
