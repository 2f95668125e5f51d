from tests.support.games import roll, say, start


def test_it_shows_accuracy_with_counts_and_every_way_of_every_miss(owner):
    roll(start(owner, "Ada", "Ben", steps=[8, 4]), 1, 5, 4)
    say(owner, "5+4").press("No way")
    roll(owner, 1, 5, 4).press("No way")
    owner.follow("Missed sums").pass_gate()
    assert owner.read("tbody tr") == ["Ada 1 of 2 1 of 1 – 0", "Ben 0 of 1 – – 0"]
    assert owner.read("section li") == [
        "Needed 10: 1 + 4 + 5 = 10 missed 1 time",
        "Needed 5: 5 or 1 + 4 = 5 missed 1 time",
    ]
