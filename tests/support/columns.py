"""One column under one scale, for tests of the scales."""

import pytest

from fcasite.errors import InputError
from fcasite.fca.scales.scaling import Scaling, scale_column
from fcasite.fca.tables.column import Column


def derive_scaling(cells, scale):
    column, _ = scale_column(Column.from_cells("x", cells), scale)
    return Scaling.from_scales([column], len(cells))


def scale_to_labels(cells, scale):
    """Each cell's attributes, without the column's name."""
    context = derive_scaling(cells, scale.model_copy(update={"label": ""})).context
    return [list(context.intent([name])) for name in context.objects]


def catch_scaling_error(cells, scale):
    with pytest.raises(InputError) as caught:
        derive_scaling(cells, scale)
    return caught.value.problems[0]
