"""A stand-in for a language model, and lists in which only it can tell the columns apart."""

import json
import re

from tests.support.shops import page

SPEC = {"attributes": {"zorp": "string", "blick": "string"}}
_BIRDS = ["Heron", "Plover", "Osprey", "Linnet", "Curlew", "Dunlin", "Gannet", "Merlin", "Petrel", "Siskin"]
_STONES = ["Basalt", "Gneiss", "Quartz", "Schist", "Jasper", "Gabbro", "Marble", "Pumice", "Galena", "Zircon"]
BIRD, STONE = (f'"({"|".join(words)}) \\w+"' for words in (_BIRDS, _STONES))
_LAYOUTS = [
    ('<div class="rows">{}</div>', '<div class="row"><p>{0}</p><p>{1}</p>{2}</div>'),
    ('<ul class="entries">{}</ul>', '<li class="entry"><div>{1}</div><div>{0}</div>{2}</li>'),
]


def pairs(first=0, count=6):
    """Each has a bird and a stone, and no two are equal."""
    tails = [
        f"{'bdgklmnprs'[n % 10]}a{'bdgklmnprs'[n // 10 % 10]}o{'bdgklmnprs'[n // 100]}" for n in range(999)
    ]
    return [
        (f"{_BIRDS[n % 10]} {tails[n]}", f"{_STONES[n * 3 % 10]} {tails[-n]}")
        for n in range(first, first + count)
    ]


def nameless(rows, layout=0, next_url=None, extra=lambda at: ""):
    whole, one = _LAYOUTS[layout]
    return page(whole.format("".join(one.format(*row, extra(at)) for at, row in enumerate(rows))), next_url)


def choosing(**patterns):
    """A model that gives each attribute the first column whose line begins with its pattern, or else none."""

    def llm(question):
        llm.questions.append(question)
        found = {
            name: p and re.search(rf"^(\d+)\. (?:- )*(?:{p})", question, re.M) for name, p in patterns.items()
        }
        return json.dumps({"list": 1, "columns": {name: m and int(m[1]) for name, m in found.items()}})

    llm.questions = []
    return llm


def completion(text):
    message = {"role": "assistant", "content": text}
    return {"id": "1", "object": "chat.completion", "choices": [{"index": 0, "message": message}]}
