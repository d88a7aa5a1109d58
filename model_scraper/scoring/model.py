"""The rankers that the engine asks, and their file."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import numpy as np

from model_scraper.scoring.ranker import Ranker

STEPS = 256  # weights are stored as whole numbers of these to 1, which compress well


_Rankers = TypeVar("_Rankers", bound="Rankers")


@dataclass
class Rankers:
    """Rankers that are trained together, and kept in one file."""

    def save(self, path: Path) -> None:
        rankers: dict[str, Ranker] = vars(self)
        arrays = {
            f"{name}/{part}": np.round(array * STEPS).astype(np.int16)
            for name, ranker in rankers.items()
            for part, array in ranker.weights.items()
        }
        listed = json.dumps({name: ranker.features for name, ranker in rankers.items()})
        np.savez_compressed(path, allow_pickle=False, features=np.bytes_(listed), **arrays)

    @classmethod
    def load(cls: type[_Rankers], data: bytes) -> _Rankers:
        stored = np.load(BytesIO(data), allow_pickle=False)
        features = json.loads(stored["features"].item())

        def ranker(name: str) -> Ranker:
            parts = (key.partition("/") for key in stored.files)
            weights = {part: stored[f"{name}/{part}"] for owner, _, part in parts if owner == name}
            return Ranker(
                features[name], {part: array.astype(np.float32) / STEPS for part, array in weights.items()}
            )

        return cls(*(ranker(field.name) for field in fields(cls)))


@dataclass
class Model(Rankers):
    record_sets: Ranker  # which record sets are worth reading
    columns: Ranker  # which column is an attribute's, each attribute alone
    together: Ranker  # the same again, knowing what the other attributes are likely to take
    gaps: Ranker  # which column fills the chosen one's gaps
    lists: Ranker  # which of the record sets that were read is the list
    members: Ranker  # which groups of entries belong to that list
    trust: Ranker  # whether the records are right


@dataclass
class DetailModel(Rankers):
    titles: Ranker  # which text names what the page is about
    values: Ranker  # which value is an attribute's
    subjects: Ranker  # whether the page is about one such record


@cache
def shipped_model() -> Model:
    return Model.load(files("model_scraper.scoring").joinpath("model.npz").read_bytes())


@cache
def shipped_detail_model() -> DetailModel:
    return DetailModel.load(files("model_scraper.scoring").joinpath("details.npz").read_bytes())
