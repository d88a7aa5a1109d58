"""Chance, with a memory: a site makes each choice once, and keeps to it in every record."""

import random


class Dice(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.habits = {}
        self.traits = set()

    def habit(self, key, options):
        if key not in self.habits:
            self.habits[key] = self.choice(options)
        return self.habits[key]

    def tends(self, trait, probability):
        """Whether the page has this trait, which its case then names."""
        if trait not in self.habits:
            self.habits[trait] = self.random() < probability
        if self.habits[trait]:
            self.traits.add(trait)
        return self.habits[trait]

    def chance(self, probability):
        return self.random() < probability
