"""Build model_scraper/words/data/near.zip: for each common English word, the near words of any language.

Needs `pip install torch sentence-transformers` beside the project, and ten minutes on one core.

    PYTHONPATH=. python scripts/build_word_table.py /tmp/vectors.npz

It embeds each word of the model's vocabulary and subtracts their mean. An English word keeps up to 110
neighbours with a cosine above 0.55, after marking down those that lie nearer to another English word.
"""

import argparse
from pathlib import Path

import numpy as np

from model_scraper.words.table import packed
from model_scraper.words.text import is_unspaced, singular, split_words

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Its vocabulary is English in order of frequency, and keeps case, which tells words from names.
ENGLISH_VOCABULARY = "google-bert/bert-base-cased"
OUTPUT = Path(__file__).parent.parent / "model_scraper/words/data/near.zip"
MOST_NEIGHBOURS = 110
# Lower bounds of nearness. A line of the table has one field for each.
TIERS = (0.85, 0.75, 0.65, 0.55)
# A word that is nearer to another English word probably means that one, which may be the opposite.
RIVAL_PENALTY = 0.5


def english_words() -> list[str]:
    from transformers import AutoTokenizer

    vocabulary = AutoTokenizer.from_pretrained(ENGLISH_VOCABULARY).get_vocab()
    return sorted(w for w in vocabulary if len(w) > 2 and w.isascii() and w.isalpha() and w.islower())


def is_word(piece: str) -> bool:
    """Whether a piece of the model's vocabulary can stand alone."""
    word = piece.lstrip("▁")
    if len(split_words(word)) != 1 or not word[0].isalpha():
        return False
    return len(word) > 1 if is_unspaced(word) else piece != word and len(word) > 2


def embed(english: list[str]) -> tuple[list[str], np.ndarray]:
    """The English words followed by the model's own words, and a vector for each."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(MODEL, device="cpu")
    spellings: dict[str, str] = {word: word for word in english}
    for piece in sorted(filter(is_word, model.tokenizer.get_vocab()), reverse=True):
        spellings.setdefault(split_words(piece.lstrip("▁"))[0], piece.lstrip("▁"))
    return list(spellings), model.encode(list(spellings.values()), batch_size=512)


def table_lines(words: list[str], vectors: np.ndarray, english: list[str]) -> dict[str, str]:
    vectors = vectors - vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    known = set(english)
    heads = [i for i, word in enumerate(english) if singular(word) == word or singular(word) not in known]
    head_vectors = vectors[heads]
    best = np.concatenate([(part @ head_vectors.T).max(axis=1) for part in np.array_split(vectors, 50)])
    lines = {}
    for batch in np.array_split(heads, 50):
        for head, cosines in zip(batch, vectors[batch] @ vectors.T, strict=True):
            nearness = cosines - RIVAL_PENALTY * (best - cosines)
            lines[singular(words[head])] = tiers_of(head, nearness, words)
    return lines


def tiers_of(head: int, nearness: np.ndarray, words: list[str]) -> str:
    near = sorted(np.flatnonzero(nearness >= TIERS[-1]), key=lambda i: -nearness[i])
    tiers: list[list[str]] = [[] for _ in TIERS]
    for i in near[:MOST_NEIGHBOURS]:
        if i != head:
            tiers[sum(nearness[i] < bound for bound in TIERS)].append(words[i])
    return "\t".join(" ".join(sorted(tier)) for tier in tiers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors", type=Path, help="an .npz file that keeps the vectors between runs")
    cache = parser.parse_args().vectors.with_suffix(".npz")
    if not cache.exists():
        english = english_words()
        words, vectors = embed(english)
        np.savez(cache, english=english, words=words, vectors=vectors)
    saved = np.load(cache)
    english = saved["english"].tolist()
    OUTPUT.write_bytes(packed(table_lines(saved["words"].tolist(), saved["vectors"], english), english))
    print(f"{OUTPUT}: {OUTPUT.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
