"""The manual's examples do what it says. `runner.py` has the rules for writing one."""

import os
import shutil

import pytest
from manual import PAGES, name_of
from runner import examples_of, run_page

NAUTY_PROGRAMS = ["geng", "directg", "gentourng"]
PAGES_WITH_EXAMPLES = [page for page in PAGES if examples_of(page)]


@pytest.fixture
def nauty_by_both_names(tmp_path_factory, monkeypatch):
    """Debian installs `geng` as `nauty-geng`, and most other systems do not."""
    folder = tmp_path_factory.mktemp("nauty")
    for program in NAUTY_PROGRAMS:
        installed = shutil.which(program) or shutil.which(f"nauty-{program}")
        assert installed, f"the examples need nauty's {program}"
        (folder / program).symlink_to(installed)
        (folder / f"nauty-{program}").symlink_to(installed)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


@pytest.mark.usefixtures("nauty_by_both_names")
@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES, ids=name_of)
def test_the_examples_do_what_the_page_says(page, tmp_path):
    assert shutil.which("cornered"), "the examples need the command `cornered` on the PATH"
    failures = run_page(page, tmp_path)
    if failures:
        pytest.fail("\n\n".join(failures), pytrace=False)
