"""Every weight of the article finder, under the name of its clue."""

# What a paragraph keeps of its weight, inside a box with such a role.
TRUST = {
    "consent": 0.0,
    "comments": 0.03,
    "hidden": 0.15,
    "caption": 0.2,
    "clutter": 0.2,
    "byline": 0.4,
    "repeated": 0.3,
}

# A candidate's weight is multiplied by 1 + weight * clue, for each clue from 0 to 1.
CANDIDATE = {
    "links": -0.9,
    "named_as_body": 0.6,
    "named_as_content": 0.2,
    "shares_article_with_headline": 0.6,
    "opens_as_described": 0.8,
    "before_headline": -0.7,
    "far_from_headline": -0.75,
}

# What the story gains by growing over a block beside it, in characters of prose.
GROWTH = {
    "kin": -20,  # plus the weight of a paragraph that is set like the story's own
    "stranger_share": 0.4,  # of the weight of any other paragraph
    "first_stranger": -150,  # for each level climbed
    "label": -5,  # less the length of its links
    "hopeless": -1000,  # the loss at which the search ends
}

# The evidence that a page holds an article is the sum of weight * clue, for each clue from 0 to 1.
VERDICT = {
    "prose": 3.0,
    "paragraphs_in_a_row": 1.0,
    "declared_article": 1.5,
    "under_headline": 1.0,
    "own_article": 0.8,
    "opens_as_described": 0.5,
    "teasers": -3.5,
    "scraps": -2.0,
    "other_content": -2.0,
    "after_other_content": -1.5,
    "out_of_place": -2.5,
    "declared_listing": -1.0,
    "front_page": -1.0,
    "wall": -3.5,
    "consent": -4.5,
}
# The least evidence for each level of confidence. Below the last, there is no article.
CONFIDENCE = {"sure": 4.0, "likely": 2.5, "doubtful": 1.2}
