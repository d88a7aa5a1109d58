"""The model's file, and what a ranker makes of candidates."""

import random
from importlib.resources import files

import numpy as np
import pytest

from model_scraper.scoring import Candidates, Model, Ranker, shipped_model


def some_candidates(ranker, dice):
    def row(part):
        return {name: dice.random() for name in dice.sample(ranker.features[part], 8) if name != "none"}

    count = dice.randint(1, 6)
    return row("question"), [row("answer") for _ in range(count)], [row("pair") for _ in range(count)]


@pytest.mark.parametrize("seed", range(5))
def test_probabilities_add_up_whatever_the_order_and_unknown_features(seed):
    ranker = shipped_model().columns
    question, answers, pairs = some_candidates(ranker, random.Random(seed))
    chances = ranker.probabilities(Candidates.of_one(question, answers, pairs))
    widened = [answer | {"not yet trained": 1.0} for answer in answers]
    turned = ranker.probabilities(Candidates.of_one(question, widened[::-1], pairs[::-1]))
    assert chances.sum() == pytest.approx(1, abs=1e-4)
    assert turned[-2::-1] == pytest.approx(chances[:-1], abs=1e-4)


def test_a_name_counts_for_a_column():
    ranker = shipped_model().columns
    pairs = [{"named": 1.0, "named well": 1.0, "named by header": 1.0}, {}]
    candidates = Candidates.of_one({"kind=text": 1.0}, [{"filled": 1.0}] * 2, pairs)
    named, unnamed, _ = ranker.probabilities(candidates)
    assert named > 3 * unnamed
    assert ranker.reasons(candidates, 0)["named well"] > 0


def test_the_file_is_small_and_saves_as_it_loads(tmp_path):
    assert len(files("model_scraper.scoring").joinpath("model.npz").read_bytes()) <= 3_000_000
    shipped_model().save(tmp_path / "model.npz")
    again = Model.load((tmp_path / "model.npz").read_bytes()).lists
    assert again.features == shipped_model().lists.features
    assert all(
        np.array_equal(array, shipped_model().lists.weights[part]) for part, array in again.weights.items()
    )


def test_weights_that_do_not_match_the_listed_features_are_refused():
    ranker = shipped_model().lists
    with pytest.raises(ValueError, match="pair features"):
        Ranker(ranker.features | {"pair": ranker.features["pair"][1:]}, ranker.weights)
