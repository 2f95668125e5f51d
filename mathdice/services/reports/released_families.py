"""The eight families that the export has always given for the track from 1 to 12.

The ladder groups the same facts differently, and a released column may not change.
"""

from mathdice.learning.ladder import family_of
from mathdice.rules.ways import Way


def released_family(fact: Way) -> str:
    if len(fact) != 2:
        return family_of(fact).key  # the ladder kept these
    low, high = fact
    if low + high == 10:
        return "pairs_to_ten"
    if low == high:
        return "doubles"
    if low + high > 10:
        return "crossing_ten"
    return "near_doubles" if low > 2 and high - low <= 2 else "counting_on"
