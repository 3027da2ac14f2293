from collections import Counter

import numpy as np
import pytest

from linked_wikitext.kglm.generation.sampling import Sampling


@pytest.mark.parametrize(
    ("options", "shares"),
    [
        ({}, [0, 1, 0, 0]),
        ({"temperature": 1}, [0.1, 0.6, 0, 0.3]),
        ({"temperature": 0.5}, [1 / 46, 36 / 46, 0, 9 / 46]),
        ({"temperature": 1, "top_p": 0.7}, [0, 2 / 3, 0, 1 / 3]),
        ({"temperature": 1e-9}, [0, 1, 0, 0]),
    ],
)
def test_draws_follow_the_distribution(options, shares):
    sampling, generator = Sampling(**options), np.random.default_rng(0)
    drawn = Counter(sampling.choose(np.array([0.1, 0.6, 0, 0.3]), generator) for _ in range(3000))
    assert [drawn[token] / 3000 for token in range(4)] == pytest.approx(shares, abs=0.025)
