import pytest

from mathdice.files.pupils import Pupil
from tests.support.rosters import firsts, read


@pytest.mark.parametrize(
    "text",
    [
        "Ada\rBen\rChloe",
        "Ada, Ben and Chloe",
        "Ada, Ben, and Chloe",
        "Ada;Ben;Chloe;",
        "Ada\0, Ben 🦊, Chloe",
        "2B\nAda\nBen\nChloe",
        "```text\nAda\nBen\nChloe\n```",
        "Robins,,\nAda,Lind,6\nBen,Okoro,7\nChloe,Park,6",
        "Lind\tAda\nO'Neill\tBen\nPark\tChloe",
        "Teachers\nRowan Hale\nPupils\nAda\nBen\nChloe",
        "Class 2B\nTeachers:\nMrs Hale\nAda\nBen\nChloe",
        "Ada\tBen\tChloe",
        "Ada، Ben، Chloe",
        "Ada,\nBen,\nChloe",
        "Class 2B\nAda, Ben, Chloe",
        "Class 2B: Ada, Ben, Chloe",
        "Names\nAda, Ben, Chloe",
        "Lind, Ada; Okoro, Ben; Park, Chloe",
        "Name\nLind, Ada\nOkoro, Ben\nPark, Chloe",
        "Last, First\nLind, Ada\nOkoro, Ben\nPark, Chloe",
        "Lind, Ada\nBen Okoro\nChloe",
        "1. Lind, Ada\n2. Okoro, Jr., Ben\n3. Park, Chloe",
        "Lind, Ada, Robins\nOkoro, Ben, Robins\nPark, Chloe, Robins",
        "Lind, Ada\t2B\nOkoro, Ben\t2B\nPark, Chloe\t2B",
        "Ada Lind, 2B\nBen Okoro, 2B\nChloe Park, 2B",
        "Ada Lind\nBen Okoro, new this term\nChloe Park",
        "• Ada\n- Ben\n3) Chloe",
        "1.\tAda\n2.\tBen\n3.\tChloe",
        "LIND Ada\nDE LA CRUZ Ben\nChloe PARK",
        "LIND;Ada\nOKORO;Ben\nLI;Chloe",
        "1,Ada,Lind,2019-02-01\n2,Ben,Okoro,2019-03-01\n3,Chloe,Park,",
        "Robins,Ada Lind\nRobins,Ben Okoro\nRobins,Chloe Park",
        "Ada,Lind\nBen,Child\nChloe,Park",
        "Rowan Hale,teacher\nAda Lind,student\nBen Okoro,student\nChloe Park,student",
        "Ada Lind <a@example.org>, Ben Okoro <b@example.org>, Chloe <c@example.org>",
        "Oak Primary School\nMrs Hale\nGirls:\nAda (new to class)\nBen\nJo Reed (TA)\nChloe\nTotal: 3",
        "Ada\nBen\nChloe\nPupils: 3",
        '"Ada\nBen\nChloe',
        "sep=;\nName;Age\nAda;6\nBen;6\nChloe;7",
        "| Name | Age |\n|---|---|\n| Ada | 6 |\n| Ben | 6 |\n| Chloe | 7 |",
        "\ufeff\u202aAda\u202c\n\u00a0Ben\n\u200b\n\tChloe",
    ],
)
def test_three_children_however_they_are_typed(text):
    assert firsts(text) == ["Ada", "Ben", "Chloe"]


@pytest.mark.parametrize(
    ("text", "first", "surname"),
    [
        ("Mary-Jo O'Neill", "Mary-Jo", "O'Neill"),
        ("AJ Lind", "AJ", "Lind"),
        ("ADA LIND", "ADA", "LIND"),
        ("عبد الله حسن", "عبد الله", "حسن"),
        ("佐藤 美咲", "美咲", "佐藤"),
        ("Max", "Max", ""),
        ("May", "May", ""),
        ("Ada 2", "Ada", "2"),
        ("Surname,Forename\nDate,Ada", "Ada", "Date"),
    ],
)
def test_one_child(text, first, surname):
    assert read(text).pupils == [Pupil(first, surname)]


def test_a_child_with_one_name_may_have_it_under_surname():
    assert firsts("Surname,Forename\nSukarno,\nLind,Ada") == ["Sukarno", "Ada"]


def test_a_group_after_each_name_is_no_first_name():
    assert firsts("Ada, Robins\nBen, Robins\nChloe, Wrens\nDev, Wrens") == ["Ada", "Ben", "Chloe", "Dev"]
