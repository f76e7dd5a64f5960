import re

import numpy as np
import pytest

from fcasite._core import bits
from fcasite.analyses.budgets import Work
from fcasite.analyses.draft import Draft
from fcasite.analyses.outcome_diagram import add_subgroup_diagram
from fcasite.drawing.diagram import COLOURS
from fcasite.fca.context import Context
from fcasite.fca.selection import parts
from fcasite.project.model import Dataset


def create_context(flags):
    return Context.from_rows(bits.pack_flags(flags), None, list("abcdef")[: flags.shape[1]])


def create_draft(values, is_rate, descriptions=("a", "b", "ab")):
    rows = np.arange(len(values))
    context = create_context(np.column_stack([rows % 2 == 0, rows < len(values) // 2]))
    draft = Draft("outcome", Dataset("games", "games", context, "cross", target="won"))
    sets = context.attribute_names.pack([list(names) for names in descriptions])
    values = np.array(values, float)
    work = Work(10**9, False, None)
    add_subgroup_diagram(draft, work, context, sets, values, ~np.isnan(values), is_rate)
    return draft


def list_labels(draft, css_class):
    labels = re.findall(rf'{css_class}"[^>]*>(.*?)</text>', draft.diagrams["subgroups"]["svg"])
    return [re.sub("<[^>]*>", "", label) for label in labels]


def test_nodes_show_rates_among_known_rows():
    draft = create_draft([1, 0, 0, 0, 1, 0, 1, np.nan], is_rate=True)
    assert list_labels(draft, "fca-objects") == ["43% (n=7)", "75% (n=4)", "25% (n=4)", "50% (n=2)"]
    assert list_labels(draft, "fca-attributes") == ["a", "b"]
    assert list_labels(draft, "fca-key") == ["won", "25%", "43%", "75%"]
    fills = re.findall(r'fill="(#\w+)" fill-opacity="(.*?)"', draft.files["subgroups.svg"].decode())
    high, low = COLOURS["high"], COLOURS["low"]
    assert fills[:4] == [(high, "0"), (high, "1"), (low, "0.75"), (high, "0.47")]
    assert rb"\fill[fcalow!75!" in draft.files["subgroups.tex"]
    assert high.encode() in draft.files["subgroups.dot"]


def test_inexact_rate_is_not_rounded_to_all():
    draft = create_draft([0] + [1] * 999, is_rate=True, descriptions=())
    assert list_labels(draft, "fca-objects") == ["99.9% (n=1,000)"]


def test_means_have_enough_decimals_to_differ():
    draft = create_draft([100.1, 100.3], is_rate=False, descriptions=["a"])
    assert list_labels(draft, "fca-key") == ["won", "100.100", "100.200"]


@pytest.mark.parametrize("seed", range(20))
def test_descriptions_are_ordered_by_extent(seed):
    random = np.random.default_rng(seed)
    flags, descriptions = random.random((12, 6)) < 0.6, random.random((8, 6)) < 0.3
    part = parts.order_descriptions(create_context(flags), bits.pack_flags(descriptions))
    extents = [frozenset(np.flatnonzero(row)) for row in bits.unpack_flags(part.extents, 12)]
    expected = {frozenset(np.flatnonzero(flags[:, row].all(axis=1))) for row in descriptions}
    assert extents[0] == set(range(12))
    assert sorted(map(sorted, extents)) == sorted(
        map(sorted, {extents[0], *expected} - {frozenset()})
    )
    assert {(extents[upper], extents[lower]) for upper, lower in part.edges} == {
        (upper, lower)
        for upper in extents
        for lower in extents
        if lower < upper and not any(lower < other < upper for other in extents)
    }
