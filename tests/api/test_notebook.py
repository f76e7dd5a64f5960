import numpy as np

import fcasite


def test_context_html_shows_crosses_and_escapes_names():
    html = fcasite.Context([[1, 0]], ["<b>"], ["{x}", "y"])._repr_html_()
    assert "<tr><th>&lt;b&gt;</th><td>×</td><td></td></tr>" in html
    assert "<th>{x}</th>" in html


def test_large_context_html_is_truncated_with_caption():
    html = fcasite.Context(np.eye(100)[:, :5])._repr_html_()
    assert "The first 30 × 5 of 100 × 5" in html
    assert html.count("<td>") == 150


def test_table_html_contains_cell_values():
    assert "<th>2</th><td>a &amp; b</td>" in fcasite.Table({"c": ["", "a & b"]})._repr_html_()
    assert "<td>0.5</td>" in fcasite.FuzzyContext([[0.5, 1]])._repr_html_()


def test_lattice_html_draws_all_or_largest_concepts():
    assert fcasite.Context(np.eye(3)).lattice()._repr_html_().count('class="fca-node"') == 5
    assert "largest of 1,024 concepts" in fcasite.Context(1 - np.eye(10)).lattice()._repr_html_()
