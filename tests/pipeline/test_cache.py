import os
import pickle
import time
from pathlib import Path

import numpy as np
import pytest
from pydantic import BaseModel, PrivateAttr
from sites import PLANETS, read_tree

from fcasite.pipeline import cache as caching
from fcasite.pipeline import digests
from fcasite.pipeline.build import build
from fcasite.pipeline.cache import Cache, CacheEntry

ENTRY = CacheEntry(b'{"a": 1}', {"one.js": b"1\n\n", "empty": b"", "two.csv": b"22"})


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache", "this program")


def list_entry_files(directory):
    return [file for file in directory.rglob("*") if len(file.name) == 64]


def test_read_entry_requires_same_key_and_program(cache):
    cache.write_entry("key", ENTRY)
    assert cache.read_entry("key") == ENTRY
    assert cache.read_entry("other") is None
    assert Cache(cache.directory, "another program").read_entry("key") is None


def test_read_entry_with_flipped_bit_or_truncation_returns_none(cache):
    cache.write_entry("key", ENTRY)
    (file,) = list_entry_files(cache.directory)
    content = file.read_bytes()
    for index in range(len(content)):
        for corrupt_content in (
            content[:index],
            content[:index] + bytes([content[index] ^ 1]) + content[index + 1 :],
        ):
            file.write_bytes(corrupt_content)
            assert cache.read_entry("key") is None


class PickleSideEffect:
    def __init__(self, file):
        self.file = file

    def __reduce__(self):
        return Path.touch, (self.file,)


@pytest.mark.parametrize("damage", ["pickle", "swapped", "directory"])
def test_build_with_corrupt_cache_recomputes_and_executes_nothing(tmp_path, damage):
    first = build(PLANETS, tmp_path / "first", cache=tmp_path / "cache")
    files = list_entry_files(tmp_path / "cache")
    assert len(files) > 1
    contents = [file.read_bytes() for file in files]
    for file, other in zip(files, contents[1:] + contents[:1], strict=True):
        file.unlink()
        if damage == "directory":
            file.mkdir()
        else:
            file.write_bytes(
                other if damage == "swapped" else pickle.dumps(PickleSideEffect(tmp_path / "ran"))
            )
    assert build(PLANETS, tmp_path / "again", cache=tmp_path / "cache").computed == first.computed
    assert read_tree(tmp_path / "again") == read_tree(tmp_path / "first")
    assert not (tmp_path / "ran").exists()


def test_build_with_uncreatable_cache_directory_succeeds(tmp_path):
    (tmp_path / "file").touch()
    assert build(PLANETS, tmp_path / "site", cache=tmp_path / "file/cache").index.is_file()


def test_read_only_cache_returns_existing_entries(cache, monkeypatch):
    def raise_permission_error(*arguments):
        raise PermissionError

    cache.write_entry("key", ENTRY)
    monkeypatch.setattr(os, "utime", raise_permission_error)
    monkeypatch.setattr(Path, "write_bytes", raise_permission_error)
    cache.write_entry("other", ENTRY)
    assert cache.read_entry("key") == ENTRY
    assert cache.read_entry("other") is None


@pytest.mark.parametrize("limit", [("MAX_ENTRIES", 2), ("MAX_BYTES", 300), ("MAX_AGE_DAYS", 2.5)])
def test_evict_entries_removes_least_recently_used(cache, monkeypatch, limit):
    for days, key in enumerate("abcd", 1):
        cache.write_entry(key, ENTRY)
        os.utime(cache._locate_entry(key), (time.time() - days * 86_400,) * 2)
    (cache.directory / "mine.txt").write_text("a user's file", encoding="ascii")
    os.utime(cache.directory / "mine.txt", (0, 0))
    cache._locate_entry("b").unlink()
    cache.read_entry("d")
    monkeypatch.setattr(caching, *limit)
    cache.evict_entries()
    assert [key for key in "abcd" if cache.read_entry(key)] == ["a", "d"]
    assert (cache.directory / "mine.txt").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_cache_directory_is_private_to_owner(cache):
    cache.write_entry("key", ENTRY)
    assert cache.directory.stat().st_mode & 0o077 == 0


class ModelWithPrivateState(BaseModel):
    _answers: list = PrivateAttr(default_factory=list)


def test_hash_value_covers_private_state_and_whole_array():
    options, large_array = ModelWithPrivateState(), np.zeros(100_000)
    before = digests.hash_value(options), digests.hash_value(large_array)
    options._answers.append("yes")
    large_array[50_000] = 1
    assert digests.hash_value(options) != before[0]
    assert digests.hash_value(large_array) != before[1]


def test_code_modified_after_import_disables_cache(tmp_path, monkeypatch):
    assert Cache.from_setting(tmp_path)
    monkeypatch.setattr(digests, "IMPORT_TIME_NS", 0)
    assert Cache.from_setting(tmp_path) is None


def test_write_entry_above_half_of_size_limit_is_skipped(cache, monkeypatch):
    monkeypatch.setattr(caching, "MAX_BYTES", 1000)
    cache.write_entry("small", ENTRY)
    cache.write_entry("large", CacheEntry(b"{}", {"table.csv": bytes(600)}))
    assert (cache.read_entry("small"), cache.read_entry("large")) == (ENTRY, None)


def test_hash_value_of_unpicklable_value_raises_uncacheable_error():
    with pytest.raises(digests.UncacheableError):
        digests.hash_value({"key": lambda: None})
