"""The scale types that a project file can name."""

from fcasite.entry_points import load_registry
from fcasite.fca.scales.base import Scale
from fcasite.fca.scales.categorical import Contranominal, Dichotomic, Flag, Multiordinal, Nominal
from fcasite.fca.scales.custom import Custom
from fcasite.fca.scales.ordered import Bins, Biordinal, Interordinal, Ordinal

_BUILT_IN_SCALES: dict[str, type[Scale]] = {
    "nominal": Nominal,
    "flag": Flag,
    "dichotomic": Dichotomic,
    "ordinal": Ordinal,
    "interordinal": Interordinal,
    "biordinal": Biordinal,
    "multiordinal": Multiordinal,
    "contranominal": Contranominal,
    "bins": Bins,
    "custom": Custom,
}


def load_scale_types() -> dict[str, type[Scale]]:
    """The built-in scale types and those of installed extensions, by name."""
    return load_registry(_BUILT_IN_SCALES, "fcasite.scales", Scale)
