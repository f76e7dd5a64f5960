"""The values on which independent programs agree, for the Metanome tables."""

import hashlib
import json

import numpy as np
import pytest

import fcasite
from fcasite._core.packed import unpack_names

NAMES = "iris abalone bridges hepatitis adult letter horse flight_1k mushroom nursery"


def hash_dependencies(dependencies):
    numbers = [str(number) for number in range(len(dependencies.columns))]
    sides = zip(
        unpack_names(dependencies.determinants, numbers),
        dependencies.dependents.tolist(),
        strict=True,
    )
    lines = sorted(f"{','.join(left)}>{right}\n" for left, right in sides)
    return hashlib.sha256("".join(lines).encode()).hexdigest()


@pytest.mark.parametrize("name", NAMES.split())
def test_counts_and_digest_match_published_values(corpus, name):
    expected = json.loads((corpus / "tables" / "expected.json").read_text())[f"{name}.csv"]
    table = fcasite.read_table(corpus / "tables" / f"{name}.csv")
    dependencies = table.dependencies()
    errors = [key.rpartition("_")[2] for key in expected if "g3" in key]
    assert expected == {
        "rows": len(table),
        "columns": len(table.columns),
        "dependencies": len(dependencies),
        "dependencies_sha256": hash_dependencies(dependencies),
        "keys": len(table.keys()),
        "keys_without_duplicate_rows": len(table.distinct().keys()),
        **{f"dependencies_at_g3_{error}": len(table.dependencies(error)) for error in errors},
    }


@pytest.mark.parametrize("name", ["bridges", "hepatitis", "mushroom"])
def test_minimum_cover_is_equivalent_to_dependencies(corpus, name):
    table = fcasite.read_table(corpus / "tables" / f"{name}.csv")
    profile = table.profile()
    cover, dependencies = profile.minimum_cover, profile.dependencies
    assert 0 < len(cover) < len(dependencies)
    closed = fcasite.Context.from_rows(
        cover.closures_of(dependencies.determinants), None, table.columns
    )
    assert closed.matrix[np.arange(len(dependencies)), dependencies.dependents].all()
    assert all(table.violations(rule.premise, rule.conclusion).holds for rule in cover[::20])
