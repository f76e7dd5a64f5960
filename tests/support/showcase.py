"""A project with every type of analysis, check and page, on names that a test chooses."""

import json
import random

from sites import format_cross_table, format_csv, write_files

from fcasite import Rule

PROJECT = """
title: {title}
url: https://example.org/report/
pages: [report.md]
contexts:
  people:
    source: {directory}/people.csv
    objects: Name
    hide_objects: {hide}
    scales:
      {first}: nominal
      {second}: nominal
      Age: {{type: ordinal, thresholds: [30, 50]}}
      Desk: {{type: bins, count: 3}}
  proposed: {{source: {directory}/proposed.csv}}
  crosses: {{source: {directory}/crosses.csv, hide_objects: {hide}, without_columns: UNUSED}}
  turned: {{from: crosses, transpose: yes}}
  degrees: {{source: {directory}/degrees.csv, logic: goedel, hide_objects: {hide}}}
analyses:
  groups: {{type: lattice, context: people, measures: [stability, lift], labels: names}}
  posets: {{type: lattice, context: turned, part: aoc, layout: layered}}
  nest: {{type: nested, context: people, outer: [Age], inner: [{first}]}}
  rules: {{type: implications, context: people}}
  premises: {{type: implications, context: crosses, base: proper-premises, simplify: reduction}}
  trends: {{type: associations, context: people, min_confidence: 50%}}
  columns: {{type: dependencies, context: people, max_error: 30%}}
  named: {{type: dependencies, context: people, columns: [Name, Age, {first}], max_error: 30%}}
  guessed: {{type: dependencies, context: proposed, max_error: 30%}}
  questions: {{type: exploration, context: crosses, answers: {directory}/answers.yaml}}
  parts: {{type: factors, context: crosses}}
  effects: {{type: outcome, context: people, target: {first}}}
  means: {{type: outcome, context: proposed, target: Age}}
  fuzzy: {{type: lattice, context: degrees}}
  fuzzy_rules: {{type: implications, context: degrees}}
  grades: {{type: graded, context: degrees}}
checks:
  - {{context: people, rule: "Age >= 30 -> Age >= 50"}}
  - {{context: people, dependency: "Age -> Desk"}}
  - {{context: crosses, rule: {rule}}}
  - {{context: degrees, rule: {rule}}}
"""
REPORT = """
# Report

There are `fcasite: people.count(Age >= 30)` of them.

```fcasite
analysis: groups
```

```fcasite
analysis: rules
rows: 5
```

```fcasite
context: crosses
```
"""


def write_showcase(directory, objects, attributes, hide=False):
    """Write the project. Every value that must not be published contains "UNUSED"."""
    choose = random.Random(0).choice
    first, second = attributes[:2]
    people = [
        [
            name,
            choose(attributes[:3]),
            choose(attributes[-3:]),
            choose([20, 40, 60]),
            choose("159"),
            other,
        ]
        for name, other in zip(objects, ["UNUSED1", "UNUSED2"] * len(objects), strict=False)
    ]
    proposed = [[f"UNUSED{n}@a.org", f"UNUSED{n}", *row[1:4]] for n, row in enumerate(people * 2)]
    crosses = [[choose([0, 1]) for _ in range(len(attributes) + 1)] for _ in objects]
    degrees = [[name, *(choose([0, 0.5, 1]) for _ in attributes[:3])] for name in objects]
    texts = {
        "title": attributes[0],
        "first": first,
        "second": second,
        "rule": str(Rule((first,), (second,))),
    }
    quoted = {key: json.dumps(text) for key, text in texts.items()}
    files = {
        "fcasite.yaml": PROJECT.format(directory=directory.as_posix(), hide=hide, **quoted),
        "report.md": REPORT,
        "answers.yaml": "version: 1\n",
        "people.csv": format_csv([["Name", first, second, "Age", "Desk", "UNUSED"], *people]),
        "proposed.csv": format_csv([["Mail", "Code", first, second, "Age"], *proposed]),
        "crosses.csv": format_cross_table(crosses, objects, [*attributes, "UNUSED"]),
        "degrees.csv": format_csv([["", *attributes[:3]], *degrees]),
    }
    write_files(directory, files)
