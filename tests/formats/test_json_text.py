import json

import pytest

from dclint.formats.json_text import JsonText

BEFORE = [{"name": "金币", "list": [{"id": 1}, {"id": 2}], "empty": {}, "number": 1.5}, {"mode": 0}]
AFTER = [
    {"name": "金币", "list": [{"id": 2}, {"id": 1}, {"id": 3}], "empty": {"on": True}, "number": 1.5},
    {"mode": 2, "deep": {"er": 1}},
    {"new": [1]},
]


@pytest.mark.parametrize(
    "save",
    [
        lambda value: json.dumps(value, indent=2, ensure_ascii=False),
        lambda value: "\ufeff" + json.dumps(value, indent=4).replace("\n", "\r\n") + "\r\n",
        lambda value: json.dumps(value, indent="\t"),
        lambda value: json.dumps(value, separators=(",", ":")),
        json.dumps,
    ],
)
def test_edits_look_as_if_the_same_writer_had_made_them(save):
    text = JsonText(save(BEFORE).encode())
    text.permute([0, "list"], [1, 0])
    assert text.append([0, "list"], {"id": 3}) == 2
    text.set([0, "empty", "on"], True)
    text.set([1, "mode"], 2)
    text.set([1, "deep", "er"], 1)
    text.append([], {"new": [1]})
    assert text.result().decode() == save(AFTER)


def test_other_bytes_stay_as_they_are():
    text = JsonText(b'{ "a" :1.50,"b":\t"\\u91d1" , "c":1e0 }')
    text.set(["c"], 2)
    assert text.result() == b'{ "a" :1.50,"b":\t"\\u91d1" , "c":2 }'
