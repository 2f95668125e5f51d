"""What a column's heading says about its cells."""

import re
import unicodedata
from enum import Enum, auto

from mathdice.files.sheet import TOP_ROWS, Row


class Kind(Enum):
    PREFERRED = auto()
    FIRST = auto()
    PREFERRED_SURNAME = auto()
    SURNAME = auto()
    FULL = auto()
    SURNAME_THEN_FIRST = auto()
    NAME = auto()  # a first name, a surname or both: the other columns tell
    USERNAME = auto()
    IDENTITY = auto()  # tells namesakes apart
    STAFF_ID = auto()
    ROLE = auto()
    STATUS = auto()
    ENABLED = auto()
    DELETED = auto()
    LEAVING_DATE = auto()
    OTHER = auto()
    UNKNOWN = auto()


NAME_KINDS = (Kind.PREFERRED, Kind.FIRST, Kind.FULL, Kind.SURNAME_THEN_FIRST, Kind.NAME)


def plain(text: str) -> str:
    """Lower-case words without accents or punctuation, for looking up."""
    letters = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


# Headings are compared in plain form and without spaces.
_PUPIL = (
    "student|pupil|learner|child|children|kid|player|alumn[oa]|alumnoa|estudiante|eleve|enfant|etudiant"
    "|schuler(?:in|innen)?|schueler|kind|kinder|(?:ال)?(?:طالب|تلميذ)ة?|الطلاب|التلاميذ"
)
_FIRST = (
    "first|(?:first|given|fore|christian)names?|prenoms?|vornamen?|primernombre|nombredepila|الاسمالاول"
    "|الاسمالشخصي|voornaam|imie|имя|名"
)
_SURNAME = (
    "last|(?:last|family|sur)names?|(?:primer)?apellidos?(?:1|paterno)?|nomdefamille|nachname|familienname"
    "|(?:ال)?اسم(?:العايلة|العايلي|الاخير)|العايلة|اللقب|النسب|cognome|sobrenome|achternaam|nazwisko|фамилия|姓"
)
_NAME = "names?|namen|noms?|nombres?|(?:ال)?اسم|اسماء|nome|naam"
_AND = "(?:and|y|et|und|و)?"
_PREFERRED = "preferred|chosen|knownas"
_PATTERNS = {
    Kind.PREFERRED: (
        f"(?:{_PREFERRED})(?:name|{_FIRST})?|nickname|goesby|rufname|prenomusuel|prenomdusage|nombrepreferido"
    ),
    Kind.FIRST: _FIRST,
    Kind.PREFERRED_SURNAME: f"(?:{_PREFERRED})(?:{_SURNAME})|nomdusage",
    Kind.SURNAME: _SURNAME,
    Kind.NAME: _NAME,
    Kind.SURNAME_THEN_FIRST: (
        f"(?:name)?(?:{_SURNAME}){_AND}(?:{_FIRST}|{_NAME})|(?:{_NAME}){_AND}(?:{_FIRST})|sortablename|氏名|姓名"
    ),
    Kind.FULL: (
        f"(?:{_PUPIL})s?|(?:full|display)names?|(?:{_FIRST}|{_NAME}){_AND}(?:{_SURNAME}|{_NAME})"
        "|nombrecompleto|nomcomplet|vollstandigername|الاسم(?:الكامل|الثلاثي|الرباعي)"
    ),
    Kind.USERNAME: "username|login|usuario|nombredeusuario|nomdutilisateur|benutzername|اسمالمستخدم",
    Kind.IDENTITY: (
        "(?:sis|sourced|user|sisuser|login|sislogin|state|database)?id|uuid|upn|identifi(?:er|ant)|idnumber"
        f"|(?:{_PUPIL}|admission|adm)(?:number|no)|adno|email(?:address)?|correo(?:electronico)?|courriel"
        "|dob|dateofbirth|birth(?:date|day)|geburts(?:tag|datum)|(?:fechade|datede)(?:nacimiento|naissance)"
        "|تاريخالميلاد|رقم"
    ),
    Kind.STAFF_ID: "(?:teacher|staff|employee)(?:id|number|code)",
    Kind.ROLE: r"roles?\d*|rol|rolle|(?:user|account|person)?type|position|funktion|fonction|الدور|الصفة",
    Kind.STATUS: "(?:enroll?ment|account|roll)?(?:status|state)|estado|statut|الحالة",
    Kind.ENABLED: "enabled(?:user)?|(?:is)?active|enrolled|onroll|activo|actif|aktiv",
    Kind.DELETED: "(?:is)?(?:deleted?|suspended|archived|inactive|withdrawn|leaver)",
    Kind.LEAVING_DATE: "(?:leaving|exit|withdrawal)date|date(?:ofleaving|left)",
    Kind.OTHER: (
        "no|nr|number|class|form|reg(?:group)?|year(?:group)?|grades?|section|groups?|gender|sex|age|password"
        "|phone|address|clase|curso|grupo|sexo|edad|classe|sexe|klasse|geschlecht|الصف|الفصل|الجنس|الرقم"
    ),
}
_HEADINGS = {
    kind: re.compile(
        f"(?:(?:{_PUPIL})s?)?(?:legal)?(?:{pattern})(?:(?:of|ofthe|del?|dela|des|du)?(?:{_PUPIL})s?)?"
    )
    for kind, pattern in _PATTERNS.items()
}


def kind_of(heading: str) -> Kind:
    # Kolibri translates its headings but keeps a code in brackets: "Nom complet (FULL_NAME)".
    code = re.search(r"\(([A-Z_]+)\)", heading)
    # "First Name [Required]", "profile.name.givenName", "What is your child's name?"
    bare = re.sub(r"[(\[].*|^(?:\w+\.)+(?=\w)|^(?i:what is (?:your|the) )", "", heading)
    for text in (heading, code[1] if code else "", bare):
        key = plain(text).replace(" ", "")
        for kind, pattern in _HEADINGS.items():
            if pattern.fullmatch(key):
                return kind
    return Kind.UNKNOWN


def find_header(rows: list[Row]) -> int | None:
    """The row near the top with the most known headings, if any has enough of them."""
    best, best_score = None, (False, 0, 0)
    for index, row in enumerate(rows[:TOP_ROWS]):
        kinds = [_heading_kind(rows, row, place) for place, cell in enumerate(row) if cell]
        known = [kind for kind in kinds if kind is not Kind.UNKNOWN]
        names = any(kind in NAME_KINDS for kind in known)
        if len(known) == 1 and not _is_lone_heading(rows, index, known[0]):
            continue
        score = (names, len(known), len(kinds))
        if known and score > best_score:
            best, best_score = index, score
    return best


def _heading_kind(rows: list[Row], row: Row, place: int) -> Kind:
    """Words such as "student" and "active" are values when other children's rows have them too."""
    kind = kind_of(row[place])
    if kind in (Kind.FULL, Kind.ENABLED, Kind.DELETED) and any(
        other != row and other[place] == row[place] and sum(map(bool, other)) > 1 for other in rows[:TOP_ROWS]
    ):
        return Kind.UNKNOWN
    return kind


def _is_lone_heading(rows: list[Row], index: int, kind: Kind) -> bool:
    """One known word may as well be a role ("Student"), a surname ("Child") or a footer ("Pupils, 28")."""
    if kind not in (*NAME_KINDS, Kind.USERNAME, Kind.SURNAME, Kind.IDENTITY):
        return False
    if kind is not Kind.FULL:
        return True
    place = next(place for place, cell in enumerate(rows[index]) if cell and kind_of(cell) is kind)
    above = rows[:index]
    below = [row[place] for row in rows[index + 1 : index + TOP_ROWS]]
    if rows[index][place] in below[:3] or (above and not below):
        return False
    # Titles are narrower than the header; other children's rows are not.
    width = sum(map(bool, rows[index]))
    return sum(sum(map(bool, row)) >= width and bool(row[place]) for row in above) <= (width == 1)
