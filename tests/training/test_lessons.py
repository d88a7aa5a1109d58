"""The trainer's lessons, up to the fit, which needs PyTorch."""

import random

import pytest

from model_scraper.scoring import shipped_model
from training import lessons
from training.cases import drills, generated
from training.specs import variant_of, variants_of


@pytest.mark.parametrize("seed", [9100, 9101, 9102])
def test_the_columns_that_are_taught_as_right_hold_the_known_values(seed):
    case = generated(seed)
    page = lessons.Page(case, [variant := variant_of(case, "as labelled", random.Random(seed))])
    [lesson] = lessons.columns(page, shipped_model())
    offer = page.first[variant]
    plan = next(plan for plan in variant.plans if plan.required)
    right = [offer.column(entry) for entry in offer.entries(plan) if lesson.targets[entry] == 1]
    assert 0 < len(right) < len(offer.entries(plan))
    assert all(all(page.sheet.verdicts(variant, plan, column)) for column in right)


def test_each_drill_is_the_same_for_a_seed_and_gives_a_spec():
    first, again = ([case for case in drills(5) if case.name.endswith("/0")] for _ in range(2))
    assert [case.html for case in first] == [case.html for case in again]
    assert all(variants_of(case, 1, 0) for case in first)
