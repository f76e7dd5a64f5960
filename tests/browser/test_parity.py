"""The scripts that reimplement Python logic give Python's results on seeded random input."""

import re
from fractions import Fraction

import numpy as np
import pytest
from markupsafe import Markup
from sites import format_csv, load_example_dataset, write_files

from fcasite._core import bits
from fcasite.analyses.components.crosses import serialize_context, serialize_dataset
from fcasite.analyses.context.short_rules import MIN_CONFIDENCE
from fcasite.fca import operations
from fcasite.fca.context import Context
from fcasite.fca.rules.equivalences import Sides
from fcasite.fca.rules.evaluation import RuleEvaluator
from fcasite.fca.rules.rates import count_rules
from fcasite.fca.rules.syntax import Rule
from fcasite.fca.rules.verdicts import evaluate_rule
from fcasite.site.i18n import Translator, load_messages
from fcasite.site.theme import THEMES

DEGREE_OPTIONS = ["logic: goedel", "logic: lukasiewicz", "kind: degrees"]


@pytest.fixture
def script_page(page, planets):
    page.goto(f"{planets().as_uri()}/glossary.html")
    return page


def map_in_browser(page, payload, function, cases):
    """Calls the JavaScript `function(context, case)` for each case, on the context in `payload`."""
    assert cases
    script = f"""async ([source, cases]) => {{
      const element = document.head.appendChild(fcasite.h("script", {{}}, source));
      const context = await fcasite.decodeContext(element.payload);
      return cases.map((item) => ({function})(context, item));
    }}"""
    return zip(cases, page.evaluate(script, [payload.decode(), cases]), strict=True)


def create_random_rules(rng, attribute_count, rule_count):
    """Pairs of index lists: a premise of 0 to 2 attributes, and a conclusion of 1 or 2."""
    return [
        [rng.permutation(attribute_count)[: rng.integers(size, 3)].tolist() for size in (0, 1)]
        for _ in range(rule_count)
    ]


def create_incomplete_context(rng, shape):
    unknown = rng.random(shape) < rng.uniform(0, 0.7, shape[1]) * rng.integers(2, size=shape[1])
    return Context((rng.random(shape) < 0.6) & ~unknown, unknown=unknown)


def load_degree_dataset(directory, rng, options, unknown_rate):
    """A table with three graded columns and a two-valued one."""
    step_count = rng.integers(2, 6)
    matrix = rng.integers(step_count + 1, size=(rng.integers(6, 24), 4)) / step_count
    matrix[:, 3] = matrix[:, 3].round()
    cells = np.where(rng.random(matrix.shape) < unknown_rate, "", matrix.astype(str)).tolist()
    rows = [[f"g{index}", *row] for index, row in enumerate(cells)]
    project = f"contexts: {{c: {{source: t.csv, objects: name, {options}}}}}"
    write_files(
        directory, {"fcasite.yaml": project, "t.csv": format_csv([["name", *"abcd"], *rows])}
    )
    return load_example_dataset(directory)


def test_closure_and_neighbours_match_python(script_page):
    function = """(context, attributes) => {
      const concept = context.computeConcept(attributes);
      return {
        intent: concept.intent,
        support: concept.support,
        upper: context.findUpperIntents(concept),
        lower: context.findLowerExtents(concept).map((extent) => context.computeIntent(extent)),
        generator: context.minimizePremise(concept.intent, concept.extent),
      };
    }"""
    rng = np.random.default_rng(0)
    for shape in [(0, 0), (1, 1), (9, 7), (31, 33), (33, 64), (64, 12), (130, 65)] * 2:
        context = Context(rng.random(shape) < rng.uniform(0.03, 0.25), attributes=range(shape[1]))
        lattice, payload = context.lattice(), serialize_context(context)
        intents = [list(map(int, concept.intent)) for concept in lattice]
        cases = [rng.permutation(shape[1])[: rng.integers(5)].tolist() for _ in range(25)]
        for attributes, actual in map_in_browser(script_page, payload, function, cases):
            closure = context.closure(map(str, attributes))
            index = intents.index(list(map(int, closure)))
            assert (actual["intent"], actual["support"]) == (intents[index], lattice[index].support)
            generator = set(map(str, actual["generator"]))
            assert context.closure(generator) == closure
            assert all(context.closure(generator - {name}) != closure for name in generator)
            for key, column in (("upper", 0), ("lower", 1)):
                neighbours = lattice.edges[lattice.edges[:, 1 - column] == index, column]
                assert sorted(actual[key]) == sorted(intents[node] for node in neighbours)


def test_rule_counts_match_python(script_page):
    function = """(context, [premise, conclusion]) => {
      const answers = new fcasite.Answers(fcasite.createScope(document.body), context, premise);
      const tally = answers.tallies[conclusion[0]];
      const baseline = context.countAttribute(conclusion[0], context.getKnownObjects(premise));
      const { matches, total } = fcasite.computeVerdict(context, premise, conclusion);
      return {
        matches: Object.values(matches).map(fcasite.bitset.toIndices),
        total,
        counts: [baseline.total, tally.total, baseline.count, tally.count],
        trivial: context.isTrivial(conclusion[0]),
      };
    }"""
    rng = np.random.default_rng(0)
    shapes = [(1, 1), (3, 5), (9, 7), (31, 33), (64, 12), (130, 65)]
    contexts = [create_incomplete_context(rng, shape) for shape in shapes]
    for context in [*contexts, *map(operations.transpose, contexts)]:
        width, payload = context.shape[1], serialize_context(context)
        is_trivial = context.universal_attributes & (context.known_counts < context.shape[0])
        rules = create_random_rules(rng, width, 20)
        for (premise, conclusion), actual in map_in_browser(script_page, payload, function, rules):
            premises, conclusions, targets = (
                bits.pack_flags(np.isin(np.arange(width), side)[None])
                for side in (premise, conclusion, conclusion[:1])
            )
            matches = RuleEvaluator(context).match_rules(Sides(premises, conclusions))
            assert actual == {
                "matches": [bits.to_lists(objects)[1].tolist() for objects in matches],
                "total": count_rules(context, Sides(premises, conclusions)).premise.item(),
                "counts": [n.item() for n in count_rules(context, Sides(premises, targets))],
                "trivial": is_trivial[conclusion[0]],
            }


@pytest.mark.parametrize("options", DEGREE_OPTIONS)
def test_graded_concepts_and_names_match_python(script_page, tmp_path, options):
    function = """(context, names) => {
      const { indices } = context.resolveAttributes(names);
      const { intent, extent, support } = context.computeConcept(indices);
      const objects = context.listObjects(extent).map((g) => context.getObjectName(g)).sort();
      const baseNames = objects.map((name) => context.getObjectName(context.findObject(name)));
      return [context.getAttributeNames(intent), objects, baseNames, support];
    }"""
    rng = np.random.default_rng(0)
    for unknown_rate in (0, 0, 0, 0.1, 0.3):
        dataset = load_degree_dataset(tmp_path, rng, options, unknown_rate)
        concepts, payload = list(dataset.context.concepts()), serialize_dataset(dataset)
        generators = [concept.minimal_generators()[0] for concept in concepts]
        results = map_in_browser(script_page, payload, function, generators)
        for concept, (_, actual) in zip(concepts, results, strict=True):
            objects = sorted(concept.extent)
            base_names = [name.split()[0] for name in objects]
            assert actual == [list(concept.intent), objects, base_names, concept.support]


@pytest.mark.parametrize("options", [None, *DEGREE_OPTIONS])
def test_verdict_of_check_matches_python(script_page, tmp_path, options):
    function = """(context, [premise, conclusion, percent]) => {
      const options = { minConfidence: percent / 100, isCheck: true };
      const verdict = fcasite.computeVerdict(context, premise, conclusion, options);
      const { counterexamples, undecided } = verdict.matches;
      const rows = [counterexamples, undecided].map((set) => context.listObjects(set));
      return { ...verdict, matches: rows.map((list) => list.sort((a, b) => a - b)) };
    }"""
    rng, outcomes = np.random.default_rng(0), set()
    for unknown_rate in (0, 0.1, 0.3, 0.5) * 2:
        if options:
            dataset = load_degree_dataset(tmp_path, rng, options, unknown_rate)
            context, payload = dataset.context, serialize_dataset(dataset)
        else:
            context = create_incomplete_context(rng, (rng.integers(1, 40), 6))
            payload = serialize_context(context)
        rules = create_random_rules(rng, context.shape[1], 60)
        cases = [[*rule, int(rng.choice([0, 30, 50, 75, 95, 100]))] for rule in rules]
        for (*sides, percent), actual in map_in_browser(script_page, payload, function, cases):
            rule = Rule(*(tuple(context.attributes[m] for m in side) for side in sides))
            verdict = evaluate_rule(RuleEvaluator(context), rule, Fraction(percent, 100))
            # The page distinguishes "unknown" from "untested", and "open" from "holds".
            outcome = {"mostly_open": "undecided", "unknown": "undecided", "open": "holds"}.get(
                actual["titleKey"], actual["outcome"]
            )
            assert outcome == verdict.outcome, (rule, percent, actual)
            assert actual["isMostlyUndecided"] == verdict.mostly_undecided
            assert actual["exampleCount"] == verdict.example_count
            assert actual["total"] == verdict.decided_count
            assert actual["matches"] == [list(verdict.counterexamples), list(verdict.undecided)]
            outcomes.add(outcome)
    assert outcomes >= {"holds", "fails", "undecided"}


def test_default_confidence_of_verdict_matches_findings(script_page):
    example_count = round(100 * MIN_CONFIDENCE)
    context = Context(np.arange(100)[:, None] < [example_count, example_count - 1])
    function = "(context, m) => fcasite.computeVerdict(context, [], [m]).titleKey"
    results = map_in_browser(script_page, serialize_context(context), function, [0, 1])
    assert dict(results) == {0: "almost", 1: "fails"}


@pytest.fixture(params=["en", "de"])
def translator(request, script_page):
    """The Python translator of a language, whose messages are installed in the page too."""
    messages = load_messages([THEMES / "default" / "text"], request.param)
    settings = {"messages": messages, "language": request.param}
    script_page.evaluate("(settings) => { Object.assign(fcasite, settings); }", settings)
    return Translator(messages)


def test_number_and_percent_formats_match_python(script_page, translator):
    rng = np.random.default_rng(0)
    # Powers of two give exact rounding ties, and powers of ten give near ties.
    fractions = [n / total for total in (7, 16, 80, 2000) for n in range(total + 1)]
    fractions += [1e-9, 1 - 1e-9, *rng.random(200).tolist()]
    numbers = fractions + (rng.integers(-(10**7), 10**7, 600) / np.tile([1, 8, 1000], 200)).tolist()
    script = "([method, values]) => values.map((n) => fcasite.createTranslator()[method](n))"
    actual = script_page.evaluate(script, ["number", numbers])
    assert actual == list(map(translator.format_number, numbers))
    actual = script_page.evaluate(script, ["percent", fractions])
    assert actual == list(map(translator.format_percent, fractions))


@pytest.mark.parametrize("nouns", [None, ("élève", "élèves")])
def test_every_message_matches_python(script_page, translator, nouns):
    rng = np.random.default_rng(0)
    numbers = [0, 1, 1.0, 2, 0.5, 1.5, 21, 1234]
    other_values = ["<i> & {n}", [], ["a"], ["a", "<b>"], ["a, b", "c", "$&"]]

    def create_values(message):
        placeholders = dict(re.findall(r"\{(\w+)(:\w+)?\}", str(message)))
        values = {"n": numbers[rng.integers(len(numbers))]}
        for name in sorted(placeholders.keys() - {"n", "object", "objects", "Objects"}):
            choices = numbers if placeholders[name] else numbers + other_values
            if rng.random() > 0.1:  # The other placeholders get no value.
                values[name] = choices[rng.integers(len(choices))]
        return values

    # Only the build formats the placeholders of findings.
    build_only = re.compile(r"\{[Rr]ows?\}|:(rows|percent|group|outcome|label)\}")
    messages = [item for item in translator.messages.items() if not build_only.search(str(item[1]))]
    cases = [(key, create_values(text)) for key, text in messages * 4]
    assert len(cases) > 1000
    script = """([nouns, cases]) => {
      const t = fcasite.createTranslator(nouns);
      return cases.map(([key, values]) => t.plain(key, values));
    }"""
    results = script_page.evaluate(script, [nouns, cases])
    for (key, values), actual in zip(cases, results, strict=True):
        html = translator.bind_nouns(nouns)(key, **values)
        assert actual == Markup(re.sub("<[^>]*>", "", html)).unescape(), (key, values)
