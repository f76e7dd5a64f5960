"""Properties that hold for every name exported from `fcasite`."""

import inspect
import re
import typing
from dataclasses import is_dataclass
from functools import cached_property

import pytest

import fcasite


def iterate_classes(annotation):
    """Yield the classes of this package that occur in `annotation`."""
    origin = typing.get_origin(annotation) or annotation
    if inspect.isclass(origin) and origin.__module__.startswith("fcasite."):
        yield origin
    for argument in typing.get_args(annotation):
        yield from iterate_classes(argument)


def resolve_annotation(annotation, owner):
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if not isinstance(annotation, str):
        return annotation
    exported = {name: getattr(fcasite, name) for name in fcasite.__all__}
    return eval(annotation, exported | vars(inspect.getmodule(owner)))


def iterate_result_annotations(name, value):
    """Yield (qualified name, annotation) for each result of a function or a class's members."""
    if inspect.isfunction(value := inspect.unwrap(value)):
        yield name, resolve_annotation(value.__annotations__.get("return"), value)
        return
    if is_dataclass(value) or issubclass(value, tuple):
        for key, annotation in inspect.get_annotations(value).items():
            if not key.startswith("_"):
                yield f"{name}.{key}", resolve_annotation(annotation, value)
    for key, member in inspect.getmembers(value):
        if isinstance(member, property | cached_property):
            member = member.fget if isinstance(member, property) else member.func
        member = getattr(member, "__func__", member)
        if not key.startswith("_") and inspect.isfunction(member):
            yield from iterate_result_annotations(f"{name}.{key}", member)


def test_every_result_type_is_exported_and_documented():
    exported = {name: getattr(fcasite, name) for name in fcasite.__all__}
    result_types = {
        result_type: source
        for name, value in exported.items()
        for source, annotation in iterate_result_annotations(name, value)
        for result_type in iterate_classes(annotation)
    }
    assert {fcasite.Concepts, fcasite.Factors, fcasite.Lattice} <= result_types.keys()
    assert {t: s for t, s in result_types.items() if exported.get(t.__name__) is not t} == {}
    # A dataclass without a docstring gets its signature as one.
    docstrings = {t.__name__: t.__doc__ or f"{t.__name__}(" for t in result_types}
    assert [name for name, text in docstrings.items() if text.startswith(f"{name}(")] == []


def list_context_consumers():
    """Return the names of the exported functions and constructors that take a `Context`."""
    names = []
    for name in fcasite.__all__:
        value = getattr(fcasite, name)
        if inspect.isclass(value) and "Args:" not in (value.__doc__ or ""):
            continue  # A result type, which users do not construct.
        function = value.__init__ if inspect.isclass(value) else value
        annotations = getattr(function, "__annotations__", {}).items()
        if any(re.search(r"\bContext\b", str(a)) for key, a in annotations if key != "return"):
            names.append(name)
    return names


@pytest.fixture
def fuzzy():
    matrix, unknown = [[1, 0.5, 0], [0.5, 0, 1]], [[0, 0, 1], [0, 0, 0]]
    return fcasite.FuzzyContext(matrix, "ab", "xyz", logic="lukasiewicz", unknown=unknown)


def test_fuzzy_context_in_place_of_context_gives_result_or_input_error(fuzzy, tmp_path):
    arguments = {
        "write_context": [fuzzy, tmp_path / "out.cxt"],
        "stability": [fuzzy, fuzzy.lattice().intents()],
        "find_hypotheses": [fuzzy, "x"],
        "classify_objects": [fcasite.Hypotheses("x", (), ()), fuzzy],
    }
    accepted, errors = set(), {}
    for name in [*list_context_consumers(), "to_html"]:
        try:
            getattr(fcasite, name)(*arguments.get(name, [fuzzy]))
            accepted.add(name)
        except fcasite.InputError as error:
            errors[name] = str(error)
    assert accepted == {"biplot", "block_order", "stability", "subcontext", "to_html", "transpose"}
    assert {"factorize", "write_context", "explore", "Reduction", "Grading"} <= errors.keys()
    assert all("`.cut(threshold)`" in message for message in errors.values())


def test_transpose_and_subcontext_of_fuzzy_context_keep_degrees_and_logic(fuzzy):
    transposed = fcasite.transpose(fuzzy)
    assert transposed.matrix.tolist() == fuzzy.matrix.T.tolist()
    assert (transposed.objects, transposed.logic) == (fuzzy.attributes, "lukasiewicz")
    assert len(transposed.lattice()) == len(fuzzy.lattice())
    part = fcasite.subcontext(fuzzy, ["a"], ["z", "y"])
    assert (part.matrix.tolist(), part.unknown.tolist()) == ([[0, 0.5]], [[True, False]])
    assert (part.objects, part.attributes, part.grades) == (("a",), ("z", "y"), fuzzy.grades)
