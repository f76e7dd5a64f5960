"""The analysis types."""

from pathlib import Path
from typing import Any

from fcasite.analyses import (
    associations,
    dependencies,
    exploration,
    factors,
    graded,
    implications,
    lattice,
    nested,
    outcome,
)
from fcasite.analyses.model import AnalysisType, BudgetedOptions
from fcasite.entry_points import load_registry

_BUILT_IN: list[AnalysisType[Any]] = [
    lattice.TYPE,
    nested.TYPE,
    implications.TYPE,
    associations.TYPE,
    dependencies.TYPE,
    exploration.TYPE,
    graded.TYPE,
    factors.TYPE,
    outcome.TYPE,
]


def load_analysis_types() -> dict[str, AnalysisType[Any]]:
    return load_registry({kind.name: kind for kind in _BUILT_IN}, "fcasite.analyses", AnalysisType)


def list_theme_directories() -> list[Path]:
    """List the theme directories of the analysis types that extensions define."""
    return list(dict.fromkeys(kind.theme for kind in load_analysis_types().values() if kind.theme))


def load_option_models() -> dict[str, type[BudgetedOptions]]:
    """Map each analysis type to its options class, for `load_project`."""
    return {name: kind.options for name, kind in load_analysis_types().items()}
