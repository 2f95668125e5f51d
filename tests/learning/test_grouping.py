import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathdice.learning.grouping import into_tables


@pytest.mark.parametrize(
    ("children", "size", "tables"),
    [
        (0, 3, []),
        (1, 3, [1]),
        (4, 3, [2, 2]),
        (7, 3, [3, 2, 2]),
        (7, 2, [3, 2, 2]),
        (3, 1, [1, 1, 1]),
        (9, 8, [5, 4]),
    ],
)
def test_tables_are_even_and_leave_nobody_alone(children, size, tables):
    assert list(map(len, into_tables([[child] for child in range(children)], size))) == tables


@given(st.lists(st.integers(1, 8), max_size=30), st.integers(1, 8))
def test_everybody_sits_once_with_their_device_at_a_table_that_fits(shared, size):
    devices = [[(device, child) for child in range(count)] for device, count in enumerate(shared)]
    tables = into_tables(devices, size)
    assert sorted(child for table in tables for child in table) == [c for device in devices for c in device]
    assert all(1 <= len(table) <= 8 for table in tables)
    assert all(any(set(device) <= set(table) for table in tables) for device in devices)
