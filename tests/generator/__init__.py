"""Pages made from known records, through random templates, locales and decoys. All words are model-written.

Every case is meant to be fair: a field that its form or meaning does not give away has a label or a header.
"""

from tests.generator.cases import SHAPES, Case, generate

__all__ = ["SHAPES", "Case", "generate"]
