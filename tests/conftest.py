import os

import pytest

from app.jobs.pool import ONE_THREAD

os.environ.update(ONE_THREAD)  # before NumPy loads: the tests already run side by side


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Tests that share a server, or the results on the examples, go to one process."""
    for item in items:
        folder = item.path.relative_to(config.rootpath).parts[1]
        group = {"pages": "core", "app": item.path.stem}.get(folder, folder)
        item.add_marker(pytest.mark.xdist_group(group))
