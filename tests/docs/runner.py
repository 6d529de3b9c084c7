"""Runs the examples of one page, in order, in one folder and with one Python namespace.

- `console`: each command after `$ ` must print the lines below it, on standard output and standard error together.
- `sh`: every command must succeed. `cornered` may also exit with 1 or 3, which are answers.
- `pycon`: doctest must accept it.
- `python`: it must raise nothing.

In expected output, `...` matches any text. Each `console` command and each `sh` block has its own bash, so files carry
over but variables and `cd` do not. A line `<!-- not run: REASON -->` just before a block exempts it.
"""

import contextlib
import doctest
import os
import re
import signal
import subprocess
import traceback
from dataclasses import dataclass
from pathlib import Path

from manual import Block, blocks_of

# Only there to end a hang, so it is far more than any example needs on a busy machine.
TIMEOUT_SECONDS = 300

# Blocks in these languages are only shown. Any other is refused, so that a block marked `bash` cannot go untested.
SHOWN_LANGUAGES = {"", "text", "json", "toml", "csv", "dot", "latex", "rust"}

PROMPT = "$ "
HEREDOC = re.compile(r"(?<!<)<<\s*['\"]?(?P<delimiter>[A-Za-z_]\w*)")

# Exit codes 1 and 3 are "no" and "a limit was reached", which an example may well show.
STRICT_SHELL = """
set -euo pipefail
cornered() {
    local code=0
    command cornered "$@" || code=$?
    case $code in
        1 | 3) return 0 ;;
        *) return $code ;;
    esac
}
"""


class ExampleError(Exception):
    """An example does not do what its page says."""


@dataclass
class Exchange:
    command: str
    expected: str = ""


def run_page(page: Path, folder: Path) -> list[str]:
    """Returns a report for each block that fails."""
    # With this name, the code under a script's `if __name__ == "__main__"` runs too.
    namespace = {"__name__": "__main__"}
    failures = []
    with contextlib.chdir(folder):
        for block in examples_of(page):
            try:
                run_block(block, namespace)
            except ExampleError as error:
                failures.append(f"{page}:{block.line}: {error}")
    return failures


def examples_of(page: Path) -> list[Block]:
    return [block for block in blocks_of(page) if not block.is_exempt and block.language not in SHOWN_LANGUAGES]


def run_block(block: Block, namespace: dict) -> None:
    match block.language:
        case "console":
            run_console(block.body)
        case "sh":
            run_script(block.body)
        case "pycon":
            run_doctest(block.body, namespace)
        case "python":
            run_python(block.body, namespace)
        case _:
            raise ExampleError(f"the language {block.language!r} is unknown; use console, sh, pycon or python")


def run_console(body: str) -> None:
    for exchange in exchanges_of(body):
        printed = bash(exchange.command).stdout
        if not matches(exchange.expected, printed):
            raise ExampleError(f"\n$ {exchange.command}--- expected\n{exchange.expected}--- printed\n{printed}")


def exchanges_of(body: str) -> list[Exchange]:
    if not body.startswith(PROMPT):
        raise ExampleError(f"a console block must start with {PROMPT!r}")
    exchanges = []
    lines = iter(body.splitlines(keepends=True))
    for line in lines:
        if line.startswith(PROMPT):
            command = whole_command(line.removeprefix(PROMPT), lines)
            exchanges.append(Exchange(command))
        else:
            exchanges[-1].expected += line
    return exchanges


def whole_command(first_line: str, lines) -> str:
    """Takes the command's continued lines and its heredoc from the iterator `lines`."""
    command = first_line
    while command.endswith("\\\n"):
        command += next(lines, "\n")
    heredoc = HEREDOC.search(command)
    if heredoc is None:
        return command
    for line in lines:
        command += line
        if line.rstrip("\n") == heredoc["delimiter"]:
            return command
    raise ExampleError(f"the heredoc has no closing {heredoc['delimiter']}")


def matches(expected: str, printed: str) -> bool:
    flags = doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1 | doctest.DONT_ACCEPT_BLANKLINE
    # A page cannot show whether the output ends with a line break.
    return doctest.OutputChecker().check_output(expected.rstrip("\n"), printed.rstrip("\n"), flags)


def run_script(body: str) -> None:
    result = bash(STRICT_SHELL + body)
    if result.returncode != 0:
        raise ExampleError(f"exit code {result.returncode}\n{body}--- printed\n{result.stdout}")


def bash(script: str) -> subprocess.CompletedProcess:
    with subprocess.Popen(
        ["bash", "-c", script],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            printed, _ = process.communicate(timeout=TIMEOUT_SECONDS)
        except BaseException:
            # After a timeout or Ctrl-C, ending only bash would leave the commands of its pipeline running.
            os.killpg(process.pid, signal.SIGKILL)
            raise
    return subprocess.CompletedProcess(script, process.returncode, printed)


def run_doctest(body: str, namespace: dict) -> None:
    test = doctest.DocTestParser().get_doctest(body, globs={}, name="the block", filename=None, lineno=0)
    if not test.examples:
        raise ExampleError("a pycon block must have a line that starts with '>>> '")
    # doctest copies the names that it is given, which would hide new ones from the later blocks.
    test.globs = namespace
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    result = runner.run(test, out=report.append, clear_globs=False)
    if result.failed:
        raise ExampleError("\n" + "".join(report))


def run_python(body: str, namespace: dict) -> None:
    try:
        exec(compile(body, "the block", "exec"), namespace)
    except Exception as error:
        raise ExampleError("\n" + traceback.format_exc()) from error
