import itertools
import math
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from unchoose import combinations, permutations, subsets

ITEMS = st.lists(st.sampled_from([3, "a", None, (1,), [2], {"b": 1}]), max_size=5)
SIZES = st.integers(0, 4)


def without_repeats(results):
    return [result for number, result in enumerate(results) if result not in results[:number]]


def grouped(items):
    return sorted(items, key=items.index)


@given(ITEMS, SIZES)
def test_they_list_what_itertools_does(items, k):
    assert list(permutations(items)) == list(itertools.permutations(items))
    assert list(permutations(items, k)) == list(itertools.permutations(items, k))
    assert list(permutations(items, k, repeat=True)) == list(itertools.product(items, repeat=k))
    assert list(combinations(items, k)) == list(itertools.combinations(items, k))
    assert list(combinations(items, k, repeat=True)) == list(
        itertools.combinations_with_replacement(items, k)
    )


@given(ITEMS, SIZES)
def test_distinct_gives_each_result_once(items, k):
    orders = list(itertools.permutations(grouped(items), k))
    picks = list(itertools.combinations(grouped(items), k))
    assert list(permutations(items, k, distinct=True)) == without_repeats(orders)
    assert list(combinations(items, k, distinct=True)) == without_repeats(picks)


@given(st.integers(0, 5), SIZES, SIZES)
def test_subsets_come_in_lexicographic_order(size, fewest, more):
    picks = (itertools.combinations(range(size), k) for k in range(fewest, fewest + more + 1))
    assert list(subsets(range(size), min_size=fewest, max_size=fewest + more)) == sorted(
        itertools.chain(*picks)
    )


@given(ITEMS, SIZES, st.booleans(), st.slices(30))
def test_counts_indices_and_ranks_agree_with_the_list(items, k, distinct, part):
    for results in (
        permutations(items, k, distinct=distinct),
        combinations(items, k, distinct=distinct),
        subsets(items, distinct=distinct),
    ):
        listed = list(results)
        assert results.count() == len(results) == len(listed)
        assert bool(results) == bool(listed)
        assert results[part] == listed[part]
        assert list(reversed(results)) == listed[::-1]
        assert [results.rank(it) for it in listed] == [listed.index(it) for it in listed]
        assert ("absent",) not in results
        with pytest.raises(IndexError):
            results[len(listed)]
        with pytest.raises(IndexError):
            results[-len(listed) - 1]


def test_results_hold_the_users_own_objects():
    items = [object(), []]
    assert all(one is other for one, other in zip(permutations(items)[1], items[::-1], strict=True))


@pytest.mark.parametrize("length", range(20))
def test_short_and_long_results_hold_one_reference_to_each_item(length):
    items = [object() for _ in range(20)]
    before = list(map(sys.getrefcount, items))
    results = list(itertools.islice(combinations(items, length), 3000))
    assert results == list(itertools.islice(itertools.combinations(items, length), 3000))
    del results
    assert list(map(sys.getrefcount, items)) == before


def test_huge_ones_are_lazy():
    orders = permutations(range(25))
    assert orders.count() == math.factorial(25)
    assert orders.rank(orders[10**21]) == 10**21
    assert orders[-1] == tuple(reversed(range(25)))
    assert permutations(range(500)).count() == math.factorial(500)
    with pytest.raises(OverflowError, match="count"):
        list(orders)


def test_samples_follow_their_seed():
    orders = permutations("abc")
    assert sorted(orders.sample(6, seed=1)) == list(orders)
    assert orders.sample(50, seed=2, replace=True) == orders.sample(50, seed=2, replace=True)
    assert orders.sample(50, seed=2, replace=True) != orders.sample(50, seed=3, replace=True)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: permutations(5), TypeError, "iterable"),
        (lambda: permutations("ab", -1), ValueError, "k must be at least 0"),
        (lambda: combinations("ab", 1.5), TypeError, "whole number"),
        (lambda: permutations(itertools.count()), ValueError, "1,000,000 items"),
        (lambda: permutations("ab", 10**12, repeat=True), ValueError, "1,000,000"),
        (lambda: permutations("ab").sample(3), ValueError, "than the 2"),
        (lambda: permutations("ab").rank("aa"), ValueError, "none of the results"),
        (lambda: subsets("ab", min_size=2, max_size=1), ValueError, "max_size"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
