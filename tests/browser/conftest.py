import pytest
from sites import EXAMPLES, PLANETS_PROJECT, build_site

from fcasite.pipeline.build import build

NOTES = """
# Notes

Of the planets, `fcasite: planets.count(moon)` have a moon.[^moon] See [the end](#giants).

![A dot](dot.svg)

```fcasite
analysis: groups
concept: [far]
caption: All groups
```

## Giants

!!! warning
    Pluto is counted, as it is in a `classic` example about ringed worlds.

```fcasite
analysis: rules
filter: large
```

| key | meaning | default |
|---|---|---|
| `min_confidence` | A long text beside it would squeeze this key, letter by letter. | 2 |

```yaml
key: "A line that is much too long for a phone, and must keep its indentation"  # so it scrolls
```

[^moon]: Or several.
"""
DOT_SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


@pytest.fixture(scope="session")
def planets(tmp_path_factory):
    """Returns the output directory of the planets site, built once per theme and `single_file`."""
    directories = {}

    def get_site_directory(theme="default", single_file=False):
        if (theme, single_file) not in directories:
            directory = tmp_path_factory.mktemp("planets")
            project = f"{PLANETS_PROJECT}pages: [notes.md]\ntheme: {theme}"
            files = {"notes.md": NOTES, "dot.svg": DOT_SVG}
            index = build_site(
                directory, project, files, single_file=single_file, strict=True
            ).index
            directories[theme, single_file] = index.parent
        return directories[theme, single_file]

    return get_site_directory


@pytest.fixture(scope="session")
def penguins(tmp_path_factory):
    return build(EXAMPLES / "penguins", tmp_path_factory.mktemp("penguins")).index.parent
