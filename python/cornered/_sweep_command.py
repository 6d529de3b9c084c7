"""The command `cornered-sweep`. It stands outside `sweep/`, so that it can say when that lacks its extra."""

import argparse
import logging
import signal
import sys
from typing import Any

from ._errors import Error
from ._native import VERSION, settings

_BAD_INPUT = 2
_UNDECIDED = 3
_INTERRUPTED = 130
# A batch system ends a job with SIGTERM, and the local workers must end with it.
_INTERRUPTS = (signal.SIGINT, signal.SIGTERM)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cornered-sweep",
        description="Count graphs by their cop number on a Dask cluster. A rerun does only what is missing.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("folder", metavar="FOLDER", help="where the finished shards are kept")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--geng", metavar="ARGUMENTS", help='for geng, without res/mod, such as "-c 9"')
    source.add_argument(
        "--files", metavar="FILE", nargs="+", help="graph6, sparse6 or digraph6 files that workers can read"
    )
    add("--keep", metavar="K", type=int, help="write the graphs that need K or more to FOLDER/kept.g6")
    add("--shards", metavar="N", type=int, help="how many parts to make (default: 256)")
    add("--scheduler", metavar="ADDRESS", help="a running Dask scheduler (default: a cluster on this machine)")
    add("--workers", metavar="N", type=int, help="processes of the local cluster (default: one per core)")
    add("--geng-program", metavar="PATH", help="geng on the workers (default: geng or nauty-geng)")
    add("--time-limit", metavar="SECONDS", type=float, help="for each graph")
    add("--memory-limit", metavar="SIZE", help="for each graph, such as 2G (default: most of a worker's share)")
    add("--json", action="store_true", help="print the counts as one line of JSON")
    add("--quiet", action="store_true", help="show no progress")
    add("--version", action="version", version=f"%(prog)s {VERSION}")
    _add_rules(parser)
    return parser


def _add_rules(parser: argparse.ArgumentParser) -> None:
    """An option for each of the native module's settings, so that a new rule needs no change here."""
    add = parser.add_argument_group("rules").add_argument
    add("--game", default="classic", help="classic (default), lazy, blind or hunters")
    for setting in settings():
        option = f"--{setting.name}"
        if setting.value_name is None:
            add(option, dest=setting.field, action="store_true", help=setting.help)
        else:
            action = "append" if setting.is_repeated else "store"
            add(option, dest=setting.field, action=action, metavar=setting.value_name, help=setting.help)


def _joined(words: list[str]) -> list[str]:
    """Joins `--geng` to its value, since a value such as "-c" would be taken for an option."""
    if "--geng" not in words[:-1]:
        return words
    place = words.index("--geng")
    return [*words[:place], f"--geng={words[place + 1]}", *words[place + 2 :]]


def _interrupt(*_: object) -> None:
    """The first signal ends the sweep tidily. A second ends the process at once, and so with no traceback."""
    for number in _INTERRUPTS:
        signal.signal(number, signal.SIG_DFL)
    raise KeyboardInterrupt


def main() -> int:
    options: dict[str, Any] = vars(_parser().parse_args(_joined(sys.argv[1:])))
    as_json = options.pop("json")
    quiet = options.pop("quiet")
    try:
        for number in _INTERRUPTS:
            signal.signal(number, _interrupt)
        from .sweep import census

        # Dask logs a traceback for a lost scheduler, which the error below explains.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        result = census(**options, progress=False if quiet else None)
    except (Error, ModuleNotFoundError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        print("interrupted; the same command goes on from here", file=sys.stderr)
        return _INTERRUPTED
    print(result._json if as_json else result._text, end="")
    return _UNDECIDED if result.unknown else 0
