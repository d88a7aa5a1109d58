"""Every weight of the article finder, under the name of its clue."""

# What a paragraph keeps of its weight, inside a node with such a role.
TRUST = {
    "consent": 0.0,
    "comments": 0.03,
    "hidden": 0.15,
    "caption": 0.2,
    "clutter": 0.2,
    "byline": 0.4,
    "repeated": 0.3,
}

# What a node's weight is multiplied by, for where it stands.
PLACE = {"own_article": 3.0, "above_headline": 0.3}

# The evidence that a page holds an article is the sum of weight * clue, for each clue from 0 to 1.
VERDICT = {
    "prose": 1.5,
    "paragraphs_in_a_row": 1.2,
    "declared_article": 2.8,
    "under_headline": 1.6,
    "own_article": 0.8,
    "titled_url": 1.2,
    "documentation": 6.0,
    "teasers": -3.2,
    "scraps": -1.5,
    "figures": -5.0,
    "after_other_content": -1.5,
    "out_of_place": -1.7,
    "declared_listing": -1.5,
    "wall": -9.0,
    "consent": -10.0,
}
# The least evidence for each level of confidence. Below the last, there is no article.
CONFIDENCE = {"sure": 4.0, "likely": 2.5, "doubtful": 1.1}
