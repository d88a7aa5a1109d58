"""Each program starts once, and each test begins with an empty log of requests."""

from contextlib import ExitStack

import pytest

from tests.acceptance.software import admin, blog, grid, library


@pytest.fixture(scope="session")
def started(tmp_path_factory):
    running = {}
    with ExitStack() as stack:

        def software(module):
            if module not in running:
                running[module] = stack.enter_context(module.start(tmp_path_factory.mktemp("software")))
            running[module].site.visits.clear()
            return running[module]

        yield software


@pytest.fixture
def datasette(started):
    return started(library)


@pytest.fixture
def django_admin(started):
    return started(admin)


@pytest.fixture
def pelican(started):
    return started(blog)


@pytest.fixture
def ag_grid(started):
    return started(grid)
