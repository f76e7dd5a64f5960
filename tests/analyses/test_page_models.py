from dataclasses import FrozenInstanceError, fields

import pytest
from showcase import write_showcase

from fcasite.analyses.draft import Draft, sentence
from fcasite.analyses.model import Result
from fcasite.analyses.plan import plan_jobs
from fcasite.analyses.registry import load_analysis_types, load_option_models
from fcasite.errors import Problem
from fcasite.project.load import load_project


def test_built_in_analyses_return_frozen_models_that_survive_json(tmp_path):
    write_showcase(tmp_path, [f"g{number}" for number in range(14)], [*"abcde"])
    jobs = plan_jobs(load_project(tmp_path, load_option_models()))
    jobs_by_type = {job.analysis_type.name: job for job in jobs}
    assert jobs_by_type.keys() == {"context", "checks", *load_analysis_types()}
    del jobs_by_type["nested"]  # Its template needs only the diagram and the table.
    for job in jobs_by_type.values():
        result = job.compute_result()
        decoded = Result.from_json(result.to_json(), result.files, job.analysis_type.model)
        assert type(result.model) is type(decoded.model) is job.analysis_type.model
        assert (decoded.to_json(), decoded.facts) == (result.to_json(), {})
        with pytest.raises(FrozenInstanceError):
            setattr(decoded.model, fields(decoded.model)[0].name, None)


def test_result_without_model_keeps_facts_files_and_warnings_through_json():
    draft = Draft("extension", None)
    draft.facts["pair"] = [1, 2]
    draft.files["data.txt"] = b"content"
    draft.warnings.append(Problem("cause", "fix"))
    result = draft.result(sentence("extension.headline", n=2), model="linear")
    assert Result.from_json(result.to_json(), result.files, None) == result
    assert (result.model, result.summary) == (None, {"model": "linear"})
