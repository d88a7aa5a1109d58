"""The trained model: rankers that give each candidate of a group a probability."""

from model_scraper.scoring.model import Model, shipped_model
from model_scraper.scoring.ranker import NONE, Array, Candidates, Features, Ranker

__all__ = ["NONE", "Array", "Candidates", "Features", "Model", "Ranker", "shipped_model"]
