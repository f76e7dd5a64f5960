"""The counts on which independent programs agree, for the public benchmark files."""

import json

import pytest

import fcasite

DATASET_NAMES = [
    *("mushroom", "nursery", "msweb", "tictactoe", "adult", "chess", "T10I4D100K", "retail"),
    *("rnd1000x50p20", "rnd1000x50p30", "rnd100x100p25", "contranominal18"),
]


def compute_counts(context, min_support, names):
    calls = {
        "concepts": lambda: len(context.concepts(min_support)),
        "edges": lambda: len(context.lattice(min_support).edges),
        "stem_base": lambda: len(context.stem_base(min_support)),
        "objects": lambda: len(context.objects),
        "attributes": lambda: len(context.attributes),
    }
    return {name: calls[name]() for name in names}


@pytest.mark.parametrize("name", DATASET_NAMES)
def test_counts_on_benchmark_dataset_match_published_values(corpus, name):
    expected = json.loads((corpus / "bench" / "expected.json").read_text())[f"{name}.dat"]
    context = fcasite.read_context(corpus / "bench" / f"{name}.dat")
    for min_support, published_counts in {0: expected, **expected.pop("iceberg", {})}.items():
        expected_counts = {
            key: count for key, count in published_counts.items() if count is not None
        }
        assert expected_counts
        assert compute_counts(context, int(min_support), expected_counts) == expected_counts
