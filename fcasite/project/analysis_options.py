"""The hook by which an analysis's options are validated against a dataset."""

from typing import Self

from fcasite.config.analysis_options import AnalysisOptions
from fcasite.project.model import Dataset
from fcasite.project.sources import SourceLoader


class LoadableOptions(AnalysisOptions):
    """Analysis options that `load_project` completes once the datasets are built."""

    def loaded(self, dataset: Dataset, sources: SourceLoader) -> Self:
        """Validate the options against the data, and read the files that they refer to.

        Override this for both jobs: an analysis must not read files, and `fcasite check` calls
        this method but runs no analysis.

        Args:
            dataset: The dataset that the analysis will get.
            sources: Reads files relative to the project file, and tracks them as inputs.

        Returns:
            The options that the analysis gets: these, or an updated copy.

        Raises:
            InputError: If the options do not fit `dataset`, or a file cannot be read.
        """
        return self
