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
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "big5hkscs"]
# A few names are too little text to tell Latin code pages apart: Iñaki would often become Ińaki.
# So a list is Western unless it then has spellings such as "Micha³", "Ayþe" or "Jiøí".
_NOT_WESTERN = re.compile("[a-zò][³¹¾¿Ÿýþðšž]|[£¯ŒÝÞŠŽ][a-z]|øí|[dmnt]ì[a-z]".encode("cp1252"))


def open_upload(data: bytes) -> list[Sheet]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data)
    for cause, signature in _REFUSED.items():
        if re.match(signature, data, re.DOTALL):
            raise RosterError(cause)
    candidates = _candidates(data)
    encoding = chardet.detect(data, include_encodings=candidates, no_match_encoding="utf-8")["encoding"]
    if encoding is None:
        raise RosterError(Cause.UNREADABLE)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise RosterError(Cause.UNREADABLE) from error
    return [read_text(text)]


def _candidates(data: bytes) -> list[str]:
    latin = ["cp1250", "cp1254", "cp1257"] if _NOT_WESTERN.search(data) else ["cp1252"]
    has_foreign_word = re.search(rb"[\x80-\xff]{3}", data)  # more than an accent here and there
    return _UNICODE + latin + (_OTHER_SCRIPTS if has_foreign_word else [])
