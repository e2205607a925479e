"""The quick JSON parser gives what Python's own does."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dclint.files.decode import as_json
from dclint.model.text import InputError

SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters())
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=10)


@settings(derandomize=True, deadline=None, database=None)
@given(VALUES)
def test_any_value_comes_back_with_its_types(value):
    assert repr(as_json(json.dumps(value).encode())) == repr(json.loads(json.dumps(value)))


@pytest.mark.parametrize(
    "text",
    [
        '"half an emoji: \\ud83d"',
        '"金币 😀"',
        '{"\\u00e9": "\\u91d1\\u5e01"}',
        '{"a": 1, "a": 2}',
        "[-0, -0.0, 1e999, 5e-324, 1E2, 0.1, 123456789012345678901234567890]",
        "[" * 300 + "]" * 300,
    ],
    ids=["surrogate", "unicode", "escapes", "repeated key", "numbers", "deep"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_unusual_json(text, encoding):
    assert repr(as_json(text.encode(encoding))) == repr(json.loads(text))


def test_an_error_counts_its_column_in_characters():
    with pytest.raises(InputError) as raised:
        as_json('[\n"金币" 1]'.encode())
    assert (raised.value.text.values["line"], raised.value.text.values["column"]) == (2, 6)
