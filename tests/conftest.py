import os

import pytest

from app.jobs.pool import ONE_THREAD

os.environ.update(ONE_THREAD)  # before NumPy loads: the tests already run side by side


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """The tests of a folder share a server or a cache, so they go to one process."""
    for item in items:
        folder = item.path.relative_to(config.rootpath).parts[1]
        item.add_marker(pytest.mark.xdist_group(folder))
