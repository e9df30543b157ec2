from collections import Counter

import pytest

from personas.models import Persona
from personas.quotas import apportion, deal
from personas.strata import in_strata


@pytest.mark.parametrize("hands", [2, 3, 4])
@pytest.mark.parametrize("size", [24, 100])
def test_dealing_in_turn_gives_each_hand_some_of_every_group(size, hands):
    shares = {"stance": {"skeptic": 1, "neutral": 2}, "age": {"a": 1, "b": 1}}
    shares |= {"sex": {"f": 1, "m": 1}}
    seats = deal({name: apportion(groups, size) for name, groups in shares.items()}, size)
    dealt = in_strata([Persona(stance=seat.pop("stance"), segments=seat) for seat in seats])
    for group in ("skeptic", "a", "f"):
        counts = Counter(
            n % hands for n, p in enumerate(dealt) if group in (p.stance, *p.segments.values())
        )
        assert len(counts) == hands
        assert max(counts.values()) - min(counts.values()) <= 2
