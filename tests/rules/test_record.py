import pytest

from mathdice.rules.record import RecordError, read_record


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not JSON"),
        pytest.param("[" * 100_000, "not JSON", id="deep"),
        ("[]", "JSON object"),
        ("{}", "steps must list 1 to 8"),
        ('{"steps": [0,0,0,0,0,0,0,0,0]}', "steps must list 1 to 8"),
        ('{"steps": [23]}', "from 0 to 22, not 23"),
        ('{"steps": [true]}', "not true"),
        ('{"steps": [11], "rules": {"top": 6}}', "from 0 to 10"),
        ('{"steps": [0], "turn": 1}', "turn must"),
        ('{"steps": [0], "rules": []}', "rules must"),
        ('{"steps": [0], "rules": {"preset": "ohio"}}', 'unknown preset "ohio"'),
        ('{"steps": [0], "rules": {"colour": 1}}', 'unknown option "colour"'),
        ('{"steps": [0], "rules": {"dice": 4}}', "dice must"),
        ('{"steps": [0], "rules": {"one_step": 1}}', "true or false"),
        ('{"steps": [0], "rules": {"missed": []}}', "claim, award or off"),
        ('{"steps": [0], "rules": {"protected": [8]}}', "protected seat"),
        ('{"steps": [0], "actions": {}}', "actions must"),
        ('{"steps": [0], "actions": [{"seat": 0, "pass": true}, {"seat": 0}]}', "action 2 is malformed"),
        ('{"steps": [0], "actions": [{"seat": 0, "pass": false}]}', "malformed"),
        ('{"steps": [0], "actions": [{"seat": 0, "say": 5}]}', "malformed"),
        ('{"steps": [0], "actions": [{"seat": 0, "roll": [1, 2, "3"]}]}', "malformed"),
        ('{"steps": [0], "actions": [{"seat": 0, "say": "1", "pass": true}]}', "malformed"),
    ],
)
def test_an_error_names_its_cause(line, cause):
    with pytest.raises(RecordError, match=cause):
        read_record(line)
