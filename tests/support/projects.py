"""Small projects for tests of the loader."""

import pytest
from sites import write_files

from fcasite.config.analysis_options import Proportion, Steps, Support
from fcasite.errors import InputError
from fcasite.project.analysis_options import LoadableOptions
from fcasite.project.load import load_project


class StubAnalysisOptions(LoadableOptions):
    min_support: Support = "0"
    """The minimum support."""
    min_confidence: Proportion = 1
    budget: Steps = 1000


ANALYSIS_TYPES = dict.fromkeys(["lattice", "implications", "dependencies"], StubAnalysisOptions)


def load_test_project(directory, project, **files):
    """Load a project file, with each keyword as a CSV file beside it."""
    tables = {f"{name}.csv": text for name, text in files.items()}
    write_files(directory, {"fcasite.yaml": project, **tables})
    return load_project(directory, ANALYSIS_TYPES)


def load_problems(directory, project, **files):
    """Return the problems of the `InputError` that loading `project` must raise."""
    with pytest.raises(InputError) as exc_info:
        load_test_project(directory, project, **files)
    return exc_info.value.problems


def get_intents(context):
    return {name: set(context.intent([name])) for name in context.objects}
