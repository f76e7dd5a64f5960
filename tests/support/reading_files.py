"""Reading small files that a test writes."""

import pytest

from fcasite.errors import InputError
from fcasite.fca.context import Context
from fcasite.formats.context_io import read_source
from fcasite.formats.model import ReadOptions

PETS = Context([[1, 1], [0, 1], [0, 0]], ["cat", "dog", "eel"], ["purrs", "furry"])


@pytest.fixture
def read_file(tmp_path):
    """A function that saves text or bytes under a file name, and reads that file."""

    def read_file(content, name="data.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_source(path, ReadOptions(**options), name=name)

    return read_file


@pytest.fixture
def read_error(read_file):
    """Like `read_file`, for an invalid file: the function returns the error message."""

    def read_error(*arguments, **options):
        with pytest.raises(InputError) as error:
            read_file(*arguments, **options)
        return str(error.value)

    return read_error


def collect_cells(table):
    return {name: table[name].to_list() for name in table.columns}


def format_problems(problems):
    return "\n".join(map(str, problems))
