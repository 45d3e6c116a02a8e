import pytest

from tests.deploy.manifests import COMPONENTS, copy_with_secrets, render


@pytest.fixture(scope="session")
def tree(tmp_path_factory):
    return copy_with_secrets(tmp_path_factory.mktemp("tree"))


@pytest.fixture
def trial(tree):
    """The trial overlay's objects with every component's, for a test to change as it likes."""
    return render(tree, "trial", COMPONENTS)
