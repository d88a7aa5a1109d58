"""The trained model: rankers that give each candidate of a group a probability."""

from model_scraper.scoring.model import DetailModel, Model, shipped_detail_model, shipped_model
from model_scraper.scoring.ranker import NONE, Array, Candidates, Features, Ranker

__all__ = [
    "NONE",
    "Array",
    "Candidates",
    "DetailModel",
    "Features",
    "Model",
    "Ranker",
    "shipped_detail_model",
    "shipped_model",
]
