"""The column "Tested by" counts what the page says that it counts."""

from collections import Counter

import numpy as np
import pytest
from sites import build_site, format_csv, read_csv


@pytest.mark.parametrize("seed", range(3))
def test_support_with_duplicate_rows_counts_every_copy(tmp_path, seed):
    base = np.random.default_rng(seed).integers(0, 5, (40, 2)).tolist()
    rows = [[a, b, a % 2, (a + b) % 5, a * b % 3, a // 2, 5 * a + b] for a, b in base]
    project = """
    contexts:
      data: {source: data.csv, scales: nominal}
    analyses:
      columns: {type: dependencies}
    """
    header = list("abcdefg")
    build_site(tmp_path, project, {"data.csv": format_csv([header, *rows])})
    directory = tmp_path / "site/analyses/columns"
    dependencies = read_csv(directory / "dependencies.csv")[1:]
    assert {row[3] for row in dependencies} == {"", "only_as_key"}
    for determinant, _, tested, remark in dependencies:
        indices = [header.index(name) for name in determinant.split(", ")]
        groups = Counter(tuple(row[index] for index in indices) for row in rows)
        assert int(tested) == sum(size for size in groups.values() if size > 1)
        assert bool(remark) == (len(groups) == len(set(map(tuple, rows))))
    assert "The 7 compared columns" in (directory / "index.html").read_text(encoding="utf-8")
