"""Rows that are not pupils: staff, leavers, totals and titles."""

import re
from datetime import UTC, datetime

from mathdice.files.headings import NAME_KINDS, Kind, kind_of, plain
from mathdice.files.sheet import Row

# Every pattern is matched against plain() text.
_PUPIL = re.compile(
    r"\b(student|pupil|learner|child|alumn[oa]|estudiante|eleve|etudiant|schuler|kind|(ال)?(طالب|تلميذ))"
)
_STAFF = re.compile(
    r"\w*teachers?|staff|faculty|ta|aide|assistant|tutor|instructor|coach|admin(istrator)?|principal|manager"
    r"|proctor|observer|designer|parent|guardian|relative|profesora?|docente|maestr[oa]|enseignante?"
    r"|professeure?|\w*lehrer(in)?|lehrkraft|(ال)?(معلم|مدرس|مدير)ة?"
)
_GONE = re.compile(
    r"(to ?be ?)?deleted|inactive|disabled|suspended|withdrawn|left|leaver|off roll|archived|removed|dropped"
    r"|transferred( out)?|graduated|(not|un) ?(enrolled|active|current)|baja|inactiv[oa]|inactif|radiee?"
    r"|sortie?|inaktiv|abgemeldet|geloscht|منقول|منسحب|محذوف|غير نشط"
)
_NO = ("false", "no", "n", "0", "falso", "faux", "non", "falsch", "nein", "لا")
_YES = ("true", "yes", "y", "1", "x", "verdadero", "si", "vrai", "oui", "wahr", "ja", "نعم")
_STAFF_SECTION = re.compile(r"teachers|(teaching )?staff|adults|parents|guardians|leavers")
_ADULT = re.compile(r"(mr|mrs|ms|miss|mx|dr|sra|srta|mme|mlle|madame|monsieur|herr|frau|(ال)?استاذة?) \w")
_SUMMARY = re.compile(
    r"((class|overall|grand|group) )?(totals?|subtotal|average|summe|gesamt|durchschnitt|anzahl|promedio"
    r"|moyenne|effectif|المجموع|الاجمالي|المتوسط)\b.*"
    r"|date|points( possible)?|(max|maximum) (points|score)|mean|median|count|sum|range|boys|girls|males?"
    r"|females?|student test|test student|manual posting|muted|read only|end of \w+"
    r"|(number of|printed|generated|exported|page \d).*|\d+ (pupils|students|children|records|rows)"
    r"|(pupils|students|children|boys|girls|males|females) \d.*"
)
_TITLE = re.compile(
    r"\b(class|classroom|school|primary|academy|register|roster|report|kindergarten|reception|confidential"
    r"|(name|pupil|student) list|list of|(year|grade|room|group|table|term) \d+\w?|(19|20)\d\d"
    r"|clase|lista|grado|curso|colegio|escuela|classe|liste|ecole|klasse(nliste)?|\w*schule|الصف|قايمة|مدرسة)\b"
)


def pupils_rows(rows: list[Row], kinds: list[Kind]) -> list[Row]:
    """The rows that no role, status or flag rules out."""
    kept = rows
    for place, kind in enumerate(kinds):
        if kind in (Kind.ROLE, Kind.STATUS, Kind.ENABLED, Kind.DELETED):
            values = {row[place] for row in rows}
            names_pupils = any(_PUPIL.fullmatch(plain(value)) for value in values)
            out = {value for value in values if _rules_out(plain(value), kind, names_pupils)}
            kept = [row for row in kept if row[place] not in out]
        elif kind is Kind.LEAVING_DATE:
            kept = [row for row in kept if not _has_passed(row[place])]
    return kept


def without_staff_sections(rows: list[Row]) -> list[Row]:
    """Drop what stands under a line such as "Teachers", down to the next title."""
    kept = []
    among_staff = False
    for row in rows:
        name, *rest = filter(None, row)
        if not rest and _STAFF_SECTION.fullmatch(plain(name)):
            among_staff = True
        elif not rest and _starts_section(name):
            among_staff = False
        if not among_staff:
            kept.append(row)
    if all(map(is_title, kept)):  # no title shows where the staff end and the children begin
        return [row for row in rows if not _STAFF_SECTION.fullmatch(plain("".join(row)))]
    return kept


def mentions_pupils(heading: str) -> bool:
    return _PUPIL.search(plain(heading)) is not None


def is_role(cell: str) -> bool:
    return any(pattern.fullmatch(plain(cell)) for pattern in (_PUPIL, _STAFF))


def is_status(cell: str) -> bool:
    return plain(cell) in ("active", "enrolled", "current", "on roll") or bool(_GONE.fullmatch(plain(cell)))


def is_not_a_child(name: str) -> bool:
    """Whether a row's name, as written, is really a total, a heading or an adult."""
    words = plain(name)
    if _SUMMARY.fullmatch(words) or _ADULT.match(words) or kind_of(name) in NAME_KINDS:
        return True
    # "Teacher: Rowan Hale", "Rowan Hale (teacher)", "Old Entry - left"
    labels = re.findall(r"^[^:]+(?=:)|(?<=\()[^()]+(?=\))|(?<= [-–] ).+", name)
    if any(_STAFF.fullmatch(word) for label in labels for word in plain(label).split()):
        return True
    return any(_GONE.fullmatch(plain(label)) for label in labels)


def is_title(row: Row) -> bool:
    """Whether a row is a title or a note that stands on a line of its own."""
    name, *rest = filter(None, row)
    if rest:
        return name.endswith(":") or (len(rest) == 1 and kind_of(name) is Kind.OTHER)  # "Class, Robins"
    # What follows a name in brackets or after a dash is an aside, and may well mention a class.
    lead = re.split(r" [-–] |\(", re.sub(r"^\W*\d+", "", name))[0]
    is_note = ":" in lead.lstrip(":") or name.startswith(("# ", "```")) or len(lead.split()) > 8
    is_class_code = re.fullmatch(r"\d[^\W\d]{1,2}|[A-Z]\d[A-Z]?", name) is not None  # "2B", "Y2"
    return is_note or is_class_code or bool(_TITLE.search(plain(lead))) or is_not_a_child(name)


def _starts_section(line: str) -> bool:
    words = plain(line)
    return words in ("boys", "girls") or kind_of(line) is Kind.FULL or bool(_TITLE.search(words))


def _has_passed(cell: str) -> bool:
    """Whether a date is behind us, whichever way round its day and month are meant."""
    match = re.match(r"(\d{4})-(\d\d)-(\d\d)|(\d\d?)[/.-](\d\d?)[/.-](\d{4})", cell)
    today = datetime.now(UTC).date()
    if not match:
        year = re.search(r"\b\d{4}\b", cell)
        return year is not None and 1900 < int(year[0]) < today.year
    a, b, c = (int(part) for part in match.groups() if part)
    readings = (
        [(a, b, c)] if match[1] else [(c, month, day) for month, day in ((a, b), (b, a)) if month <= 12]
    )
    return bool(readings) and max(readings) < (today.year, today.month, today.day)


def _rules_out(value: str, kind: Kind, names_pupils: bool) -> bool:
    if kind is Kind.DELETED:
        return value in _YES
    words = value.split()
    if not words:
        return False
    if _GONE.fullmatch(value) or _GONE.fullmatch(words[0]) or _STAFF.fullmatch(value):  # "Left in May"
        return True
    if kind is Kind.ROLE:
        return any(map(_STAFF.fullmatch, words)) or (names_pupils and not _PUPIL.search(value))
    return kind is Kind.ENABLED and value in _NO
