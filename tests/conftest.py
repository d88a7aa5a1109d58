import pytest

from tests.support.site import Site


@pytest.fixture
def site():
    """An empty loopback site: fill ``site.routes``."""
    with Site() as served:
        yield served
