"""The change log and the versioned cache."""

import pytest

from arcade_primeperf.scene.changes import ART, COLOR, TRANSFORM, Cache, ChangeLog


def test_a_log_tells_changes_apart_by_category_and_version():
    log = ChangeLog()
    log.reserve(8)
    log.mark([1, 2], TRANSFORM)
    seen = log.version
    log.mark([5], TRANSFORM, ART)
    assert log.changed(0, TRANSFORM).tolist() == [1, 2, 5]
    assert log.changed(seen, TRANSFORM, COLOR).tolist() == [5]
    assert log.changed(0, COLOR).tolist() == log.changed(log.version, ART).tolist() == []


def test_a_cache_builds_once_for_each_new_version():
    cache, built = Cache(), []
    for version in "aabba":
        cache.get(version, built.append, version)
    assert built == ["a", "b", "a"]


def test_a_failed_build_is_tried_again_even_for_the_old_version():
    cache = Cache()
    cache.get(1, str, "one")
    with pytest.raises(ValueError, match="two"):
        cache.get(2, int, "two")
    assert cache.peek() is None and cache.get(1, str, "again") == "again"


def test_a_failed_catch_up_is_given_the_same_changes_again():
    log, cache, given = ChangeLog(), Cache(), []
    log.reserve(4)
    log.mark([3], ART)
    with pytest.raises(ZeroDivisionError):
        cache.catch_up(log, lambda log, since: 1 / 0)
    for _ in range(2):
        cache.catch_up(log, lambda log, since: given.append(log.changed(since, ART).tolist()))
    assert given == [[3]]
