"""The option models of a project file. Scales and analyses define their own."""

import re
from dataclasses import fields
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from fcasite.config.analysis_options import Proportion
from fcasite.fca.fuzzy.chain import Rounding
from fcasite.fca.fuzzy.logics import Logic, parse_logic
from fcasite.fca.scales.base import Values, require_distinct
from fcasite.formats.model import HiddenRows, Kind, ReadOptions, Unknown, parse_unknown
from fcasite.options import Options, Texts
from fcasite.parsing.dates import DateFormat

ORIGIN_KEYS = ("source", "table", "order", "from", "apposition", "subposition")
READ_KEYS = tuple(option.name for option in fields(ReadOptions) if option.name != "named_columns")
SCALING_KEYS = ("scales", "missing", "decimal", "date_format", "earliest_year")
DEGREE_KEYS = ("logic", "grades", "rounding")


def _normalize_site_url(url: str) -> str:
    """Return the URL of the site's root directory, with a trailing slash."""
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^?#]*)?", url):
        raise ValueError(f'"{url}" is not a site URL. Write it as https://example.org/report/.')
    return url.removesuffix("/index.html").rstrip("/").replace(" ", "%20") + "/"


def _group_pages(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    """Put a plain list of pages under the heading ""."""
    if isinstance(value, dict):
        return handler(value)
    return {"": TypeAdapter(Texts).validate_python(value)}


_Pages = Annotated[
    dict[str, Texts],
    WrapValidator(_group_pages, json_schema_input_type=str | list[str] | dict[str, Texts]),
]


class ProjectOptions(Options):
    """A project of fcasite: which tables to read, how to scale them, and what to show."""

    version: Literal["1"] = "1"
    """The version of this file's format."""
    title: str | None = None
    """The title of the site. Defaults to the title of the first context."""
    description: str | None = None
    """A sentence or two for the overview."""
    theme: str = "default"
    """The name of a built-in theme, or the path of a directory that overrides parts of one."""
    language: str = "en"
    """The language (locale) of the site's interface text."""
    logo: str | None = None
    """The path of an image for the header of each page."""
    url: Annotated[str, AfterValidator(_normalize_site_url)] | None = None
    """The base URL at which the site is published. It adds a sitemap, a 404 page and link
    previews."""
    scales: dict[str, Any] = Field(default_factory=dict)
    """Reusable scales, by name, for any column of any context."""
    contexts: dict[str, Any] = Field(min_length=1)
    """The input tables, by name. A file path alone is shorthand for `source:`."""
    analyses: dict[str, Any] | None = None
    """The analyses to run, by name. By default each context gets its lattice and implications,
    and a many-valued one also its dependencies."""
    pages: _Pages = Field(default_factory=dict)
    """Markdown files to add to the site, in order: one list, or a list for each menu heading."""
    checks: Annotated[list[Any], BeforeValidator(lambda value: value or [])] = Field(default=[])
    """Assertions about the data: rules and dependencies that must hold, or the build fails."""


class CheckOptions(Options):
    """A rule or a dependency that must hold. A rule alone is shorthand for `rule:`."""

    context: str = ""
    """The name of the context to test. Optional if the project has only one."""
    rule: Texts = ()
    """A rule between attributes, such as `a, b -> c`, or `a, b -> never`."""
    dependency: Texts = ()
    """A functional dependency between columns, such as `Postcode -> Town`."""
    min_confidence: Proportion = 1
    """The minimum fraction of cases in which it must hold, such as `95%`."""
    title: str | None = None
    """The name of the check on its page and in messages."""

    @model_validator(mode="after")
    def _require_one_claim(self) -> Self:
        if bool(self.rule) == bool(self.dependency):
            raise ValueError("A check takes either rule: or dependency:, such as `rule: a -> b`.")
        return self


def _validate_inline_table(value: object) -> object:
    """Validate before pydantic does, as it would report an error for each member of the union."""
    if isinstance(value, dict):
        attribute_lists = [row for row in value.values() if not isinstance(row, str)]
        if all(map(_is_string_list, attribute_lists)):
            for row in attribute_lists:
                require_distinct(row)
            return value
    elif isinstance(value, str) or (isinstance(value, list) and all(map(_is_string_list, value))):
        return value
    raise ValueError(
        "table: must be a mapping with a line such as `cat: [furry, purrs]` for each object,"
        " a list of rows, or `table: |` with lines of CSV below it."
    )


def _is_string_list(row: object) -> bool:
    return isinstance(row, list) and all(isinstance(cell, str) for cell in row)


def _validate_grades(value: object) -> object:
    entries = list(value.values()) if isinstance(value, dict) else value
    if str(value).isdecimal() or (entries and _is_string_list(entries)):
        return value
    raise ValueError(
        f"grades: is {value!r}. Expected a count such as 5, or a list such as [0, 1/3, 1] or"
        " [none, mild, severe]."
    )


def _validate_header_row(value: object) -> object:
    if all(str(line).isdecimal() for line in (value if isinstance(value, list) else [value])):
        return value
    raise ValueError(
        f"header_row: is {value!r}. Expected a line number such as 1, a list such as [1, 2],"
        " or 0 for no header."
    )


InlineTable = Annotated[
    str | list[list[str]] | dict[str, Values], BeforeValidator(_validate_inline_table)
]


class ContextOptions(Options):
    """A context: its data source, how to scale, filter and transform it, and its labels."""

    source: str | None = None
    """The path of the data file (CSV, Excel, JSON, CXT and others), relative to the project
    file."""
    table: InlineTable | None = None
    """Inline data instead of a file: each object with its attributes, a list of rows that starts
    with the header, or a block of CSV."""
    order: Texts = ()
    """A partial order (poset), as chains such as `1 < 2 < 4`. Its lattice is the smallest one
    that contains it."""
    from_: str | None = Field(default=None, alias="from")
    """The name of another context to derive this one from."""
    apposition: Values = ()
    """Contexts with the same objects, to join side by side (merge their columns)."""
    subposition: Values = ()
    """Contexts with the same attributes, to concatenate (append their rows)."""

    format: str | None = None
    """The file format. By default it is detected from the content."""
    kind: Kind | None = None
    """The kind of table in the file. By default it is detected from the content."""
    encoding: str | None = None
    """The file's character encoding, such as windows-1252, if it is not Unicode."""
    delimiter: str | None = None
    """The field separator of a CSV or other text table, such as `;`."""
    header_row: Annotated[int | list[int], BeforeValidator(_validate_header_row)] | None = None
    """The line number of the header, from 1; a list such as `[1, 2]` for a multi-line header; or
    0 for no header. Lines above it are skipped."""
    sheet: str | None = None
    """The worksheet of an Excel or other workbook, by name or number."""
    hidden_rows: HiddenRows | None = None
    """Whether to `include` or `skip` the hidden rows of a sheet. Required if it has any."""
    objects: str | None = None
    """The column with the row names (the ID or index column). By default the rows of a
    many-valued table are numbered."""
    attributes: str | None = None
    """With `kind: pairs`, the column that names the attributes."""
    unknown: Annotated[Unknown, BeforeValidator(parse_unknown)] | None = None
    """How to read `?` in a cross table: `yes` as a cross, `no` as a blank, `keep` as an unknown
    cell."""

    scales: Any = None
    """How columns become binary attributes: a scale for each column to use, or one scale name
    for all. Use `nominal` for categorical columns, and `ordinal` or `bins` to discretize (bin)
    numeric ones. By default, or with `auto`, fcasite proposes scales."""
    missing: Texts = ()
    """Values that count as missing (null) in every column, such as NA. An empty cell always
    does."""
    decimal: Literal[".", ","] | None = None
    """The decimal separator of all numeric columns, for ambiguous numbers such as 1,500."""
    date_format: DateFormat | None = None
    """The `strptime` format of all date columns, such as "%d/%m/%Y"."""
    earliest_year: int | None = Field(default=None, ge=100, le=9900)
    """The first of the 100 years that a two-digit year can mean: with 1930, 65 is 1965."""

    logic: Annotated[Logic, BeforeValidator(lambda name: parse_logic(str(name)))] | None = None
    """Makes a fuzzy context: cells are read as degrees from 0 to 1, which combine in this logic."""
    grades: (
        Annotated[int | list[str] | dict[str, str], BeforeValidator(_validate_grades)] | None
    ) = None
    """The allowed degrees: a count of evenly spaced ones, an ascending list of degrees or words,
    or each word with its degree. Defaults to the degrees in the table."""
    rounding: Rounding | None = None
    """How to round a degree that lies between two grades. By default such a degree is an error."""

    rows: Values | None = None
    """Selects only these objects (rows), by name."""
    without_rows: Values = ()
    """Excludes (drops) these objects, by name."""
    where: dict[str, Texts] = Field(default_factory=dict)
    """Filters rows: keeps those that have, in each listed column, one of the listed values or
    ranges."""
    having: Values = ()
    """Filters objects: keeps those that have all of these attributes."""
    columns: Values | None = None
    """Selects only these columns or attributes. Dependency analyses then use them too."""
    without_columns: Values = ()
    """Excludes (drops) these columns or attributes."""
    completion: bool = False
    """Reads each cross as "the object is below the attribute", and completes that to a partial
    order (the transitive closure)."""
    transpose: bool = False
    """Swaps objects and attributes (rows and columns)."""
    complement: bool = False
    """Negates the table: inverts each known cell, and prefixes each attribute with "not"."""

    target: str | None = None
    """The outcome (label, response) column that the report explains, or an attribute of a cross
    table. Without `analyses:`, it adds an outcome analysis."""

    title: str | None = None
    """The display name of the context. Defaults to its key."""
    description: str | None = None
    """A description of the data, for the context's page."""
    credit: str | None = None
    """The attribution: who made the data, and under which licence."""
    noun: Texts = ()
    """The singular and plural noun for an object: `[goose, geese]`. With one word, the plural
    appends an s."""
    rename: dict[str, str] = Field(default_factory=dict)
    """New names (labels) for attributes, as `old: new`."""
    describe: dict[str, str] = Field(default_factory=dict)
    """A description for each attribute, as `attribute: text`."""
    phrases: dict[str, str] = Field(default_factory=dict)
    """How sentences say that an object has an attribute, such as `moon: has a moon`."""
    background: Texts = ()
    """Background knowledge: known rules to omit from the results, each as `a, b -> c` or as the
    path of a rule file."""
    hide_objects: bool = False
    """Redacts the object names for privacy: every output file has numbers instead. This is not
    anonymisation."""
    publish: bool = True
    """If false, the context gets no pages, and is only an input to other contexts."""

    @model_validator(mode="after")
    def _validate_combination(self) -> Self:
        explicit_options = self.model_dump(by_alias=True, exclude_defaults=True)
        origins = [f"{key}:" for key in ORIGIN_KEYS if key in explicit_options]
        if not origins:
            raise ValueError("The context has no data. Add source: with the path of a file.")
        if len(origins) > 1:
            raise ValueError(f"The context has both {' and '.join(origins)}. Keep one of them.")
        inapplicable_keys = [
            key for key in (*READ_KEYS, *SCALING_KEYS, *DEGREE_KEYS) if key in explicit_options
        ]
        if inapplicable_keys and self.source is None and not isinstance(self.table, str | list):
            raise ValueError(
                f"{inapplicable_keys[0]}: is for a context that is read from a table. Remove it."
            )
        if len(self.noun) > 2:
            raise ValueError("noun: takes a singular and a plural. Write it as [goose, geese].")
        return self

    @property
    def origin(self) -> str:
        """The key in `ORIGIN_KEYS` that is set."""
        return next(
            key
            for key in ORIGIN_KEYS
            if getattr(self, key.replace("from", "from_")) not in (None, ())
        )

    @property
    def parents(self) -> tuple[str, ...]:
        """The names of the contexts that this one is derived from."""
        return self.apposition or self.subposition or (() if self.from_ is None else (self.from_,))

    @property
    def filters_rows(self) -> bool:
        return self.rows is not None or bool(self.without_rows or self.where)
