import numpy as np
import pytest
from sites import load_example_dataset

from fcasite.analyses.context.findings import find_findings
from fcasite.fca.context import Context
from fcasite.project.model import Dataset
from fcasite.site.i18n import Translator, load_messages
from fcasite.site.theme import THEMES


def select_findings(dataset):
    return find_findings(dataset, (), None).findings


def get_names(finding, *parameters):
    return [name for parameter, name in finding["query"] if parameter in parameters]


def test_findings_with_phrases_use_them():
    planets = load_example_dataset("planets")
    text = Translator(load_messages([THEMES / "default/text"], "en"), planets.nouns)
    sentences = {
        text.format_message(finding["sentence"]).striptags(): finding["support"]
        for finding in select_findings(planets)
    }
    assert sentences["Every planet that is far from the Sun has a moon."] == 5


@pytest.mark.parametrize("seed", range(30))
def test_findings_of_random_context_are_true_and_distinct(seed):
    rng = np.random.default_rng(seed)
    context = Context(rng.random((rng.integers(5, 30), 8)) < rng.uniform(0.2, 0.8))
    results = select_findings(Dataset("random", "Random", context, "cross"))
    assert len(results) >= 3
    assert len({frozenset(get_names(finding, "if", "know", "then")) for finding in results}) == len(
        results
    )
    for finding in results:
        premise = get_names(finding, "if", "know")
        support = len(context.extent(premise + get_names(finding, "then")))
        assert support == finding["support"]
        assert len(context.extent(premise)) - support == finding["sentence"]["values"]["exceptions"]


@pytest.mark.parametrize("name", ["tortoises", "penguins"])
def test_findings_of_scaled_context_span_several_scales(name):
    dataset = load_example_dataset(name)
    findings = select_findings(dataset)
    assert findings and dataset.scaling.scales
    for finding in findings:
        attributes = set(get_names(finding, "if", "know", "then"))
        assert not any(attributes <= set(scale.attributes) for scale in dataset.scaling.scales)
