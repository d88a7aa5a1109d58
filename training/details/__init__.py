"""The trainer of the rankers for detail pages: python -m training.details.train FOLDER"""
