import pytest

from tests.commands import SAMPLE, Home


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture(scope="session")
def sample_run(tmp_path_factory):
    """A home that has run the sample, and the stories that it printed."""
    home = Home(tmp_path_factory.mktemp("sample") / "home")
    return home, home.stories("run", SAMPLE)
