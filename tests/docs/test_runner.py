"""The runner passes true examples, and fails each kind of false one."""

import pytest
from runner import run_page


def fenced(language, *lines):
    return "\n".join([f"```{language}", *lines, "```", ""])


TRUE_PAGES = {
    "exact output": fenced("console", "$ cornered cops number petersen", "petersen\t3"),
    "an ellipsis over lines": fenced("console", "$ seq 5", "1", "...", "5"),
    "both streams": fenced("console", "$ echo out; echo error >&2", "out", "error"),
    "a continued line": fenced("console", "$ echo one \\", "    two", "one two"),
    "a prompt in a heredoc": fenced("console", "$ wc -w <<'END' | tr -d ' '", "$ two", "END", "2"),
    "a definite no": fenced("sh", "cornered cops solve petersen --cops 2"),
    "a shared folder": fenced("python", "open('made', 'x').close()") + fenced("console", "$ ls made", "made"),
    "shared names": fenced("python", "a = 1") + fenced("pycon", ">>> b = a + 1") + fenced("pycon", ">>> b", "2"),
    "an exemption": "<!-- not run: it fails -->\n" + fenced("sh", "false"),
}

# Each page comes with words that its report must hold.
FALSE_PAGES = {
    "wrong output": (fenced("console", "$ cornered cops number petersen", "petersen\t2"), "printed\npetersen\t3"),
    "output left out": (fenced("console", "$ echo surprise"), "printed\nsurprise"),
    "a wrong second command": (fenced("console", "$ echo 1", "1", "$ echo 2", "3"), "printed\n2"),
    "wrong text after an ellipsis": (fenced("console", "$ seq 5", "...", "6"), "printed\n1"),
    "no prompt": (fenced("console", "echo 1"), "must start with"),
    "an open heredoc": (fenced("console", "$ cat <<END", "text"), "no closing END"),
    "bad input before the last line": (fenced("sh", "cornered cops solve --no-such-option", "true"), "exit code 2"),
    "a missing program in a pipe": (fenced("sh", "no-such-program | cat"), "exit code 127"),
    "a missing file": (fenced("sh", "cornered cops number < missing.g6"), "exit code 1"),
    "a wrong value": (fenced("pycon", ">>> 1 + 1", "3"), "Got:\n    2"),
    "no Python prompt": (fenced("pycon", "1 + 1"), "must have a line"),
    "an exception": (fenced("python", "1 / 0"), "ZeroDivisionError"),
    "a guarded script": (fenced("python", "if __name__ == '__main__':", "    1 / 0"), "ZeroDivisionError"),
    "an unknown language": (fenced("bash", "true"), "'bash' is unknown"),
    "a block in a list": ("- Item\n\n  ```sh\n  false\n  ```\n", "page.md:3: exit code 1"),
    "an exemption with no reason": ("<!-- not run: -->\n" + fenced("sh", "false"), "exit code 1"),
    "the block after an exempt one": ("<!-- not run: why -->\n" + fenced("sh", "false") * 2, "page.md:5: exit code 1"),
}


def failures_of(text, folder):
    page = folder / "page.md"
    page.write_text(text)
    return run_page(page, folder)


@pytest.mark.parametrize("name", TRUE_PAGES)
def test_a_true_example_passes(name, tmp_path):
    assert failures_of(TRUE_PAGES[name], tmp_path) == []


@pytest.mark.parametrize("name", FALSE_PAGES)
def test_a_false_example_fails(name, tmp_path):
    text, words = FALSE_PAGES[name]
    failures = failures_of(text, tmp_path)
    assert len(failures) == 1
    assert words in failures[0]
