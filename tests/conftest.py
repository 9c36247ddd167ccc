"""Fixtures for tests that drive the built program as a user does."""

import os
import sys

import pytest
from product import BUILD, PYTHON_PACKAGES, Ringvp

sys.path.insert(0, str(PYTHON_PACKAGES))


@pytest.fixture
def ringvp(tmp_path):
    return Ringvp(tmp_path)


@pytest.fixture(scope="session", autouse=True)
def _cache_of_the_build():
    """Tests share what Verilator has built, and leave the user's own cache alone."""
    os.environ["RINGVP_CACHE"] = str(BUILD / "cache")
