import os
from pathlib import Path

import pytest
from hypothesis import settings
from programs import invoke_cli

pytest_plugins = ["browsing"]

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

# Tests use neither the user's cache nor a shared one. Cache tests pass their own directory.
os.environ["FCASITE_CACHE"] = "off"
os.environ.pop("GITHUB_ACTIONS", None)


@pytest.fixture(scope="session")
def corpus():
    """The directory of public data files, which are not in the repository."""
    directory = os.environ.get("FCASITE_CORPUS")
    if not directory:
        pytest.skip("FCASITE_CORPUS is not set")
    return Path(directory)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command line in the test's temporary directory."""
    monkeypatch.chdir(tmp_path)
    return invoke_cli
