"""Runs a pasted program many times in one interpreter. Any file that it opens holds the game."""

import builtins
import io
import json
import linecache
import os
import shutil
import sys
import traceback
import types
from pathlib import Path
from typing import Any

GAME = "/tmp/game.txt"
HOME = "/home/you"
FOLDER = f"{HOME}/aoc/day4"
# These remember a stream of the run that first used them.
STATEFUL_MODULES = ["fileinput", "logging"]

real_open, real_chdir, real_import = open, os.chdir, __import__


def is_made_up(path: Any) -> bool:
    """Whether the game stands in for this file. Python's own files are left alone."""
    if isinstance(path, int):
        return path == 0
    name = os.fsdecode(path)
    return name == "/dev/stdin" or not (name.startswith("/lib/") or os.path.lexists(name))


def open_any(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
    if is_made_up(file) and "r" in mode:
        file = GAME
    elif is_made_up(file):
        make_folders(Path(os.fsdecode(file)).parent)
    return real_open(file, mode, *rest, **options)


def make_folders(name: Any, mode: int = 0, exist_ok: bool = True) -> None:
    """The usual one asks `os.path.exists`, which is about to say yes to everything."""
    Path(name).mkdir(parents=True, exist_ok=True)


def enter_any(path: Any) -> None:
    make_folders(path)
    real_chdir(path)


def or_made_up(test: Any) -> Any:
    return lambda path: test(path) or is_made_up(path)


builtins.open = io.open = open_any
os.chdir, os.makedirs = enter_any, make_folders
os.path.exists, os.path.isfile = or_made_up(os.path.exists), or_made_up(os.path.isfile)


class Missing:
    """A module that is not here, or a name from one. Many are imported and never used, so only a use fails."""

    def __init__(self, error: ImportError, is_module: bool) -> None:
        self._error, self._is_module = error, is_module

    def __getattr__(self, name: str) -> "Missing":
        if self._is_module and not name.startswith("__"):
            return Missing(self._error, is_module=False)
        raise ModuleNotFoundError(self._error)

    def __call__(self, *_: Any, **__: Any) -> str:
        raise ModuleNotFoundError(self._error)

    __repr__ = __bool__ = __iter__ = __getitem__ = __call__


def import_any(name: str, scope: Any = None, *rest: Any, **options: Any) -> Any:
    try:
        return real_import(name, scope, *rest, **options)
    except ModuleNotFoundError as error:
        if not scope or scope.get("__name__") != "__main__":
            raise
        return Missing(error, is_module=True)


builtins.__import__ = import_any  # type: ignore[assignment]


class Flooded(BaseException):
    pass


class Capture(io.BytesIO):
    def __init__(self, room: int) -> None:
        self.room = room

    def write(self, data: Any) -> int:
        if self.is_flooded():
            raise Flooded
        return super().write(data)

    def close(self) -> None:
        """What was printed outlives the stream."""

    def is_flooded(self) -> bool:
        return self.tell() > self.room


def execute(task: dict[str, Any]) -> int:
    """Runs the program as `python` would, and gives its exit status."""
    name, launcher = task["name"], task["launcher"]
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = f"{FOLDER}/{name}"
    sys.argv = ["-c"] * bool(launcher) + [name, *task["arguments"]]
    level = int(not task["asserts"])
    if launcher:
        # It compiles the cells itself, and finds this in place of the built-in.
        vars(module)["compile"] = lambda *arguments: compile(*arguments, optimize=level)
    try:
        code = compile(launcher or task["source"], "<string>" if launcher else name, "exec", optimize=level)
        exec(code, vars(module))  # noqa: S102
    except SystemExit as exit:
        if isinstance(exit.code, int | None):
            return exit.code or 0
        print(exit.code, file=sys.stderr)
        return 1
    except (Exception, KeyboardInterrupt) as error:  # noqa: BLE001
        failure = traceback.TracebackException.from_exception(error)
        failure.stack[:] = [frame for frame in failure.stack if frame.filename != "<harness>"]
        print(*failure.format(), sep="", end="", file=sys.stderr)
        return 1
    return 0


def run(text: str) -> str:
    """Takes a `Task` and gives an `Output`, both as JSON."""
    task = json.loads(text)
    real_chdir("/")
    shutil.rmtree(HOME, ignore_errors=True)
    enter_any(FOLDER)
    for path, content in [(GAME, task["game"]), (task["name"], task["source"])]:
        with real_open(path, "w") as file:
            file.write(content)
    linecache.clearcache()
    for name in STATEFUL_MODULES:
        sys.modules.pop(name, None)

    captures = [Capture(task["room"]), Capture(task["room"])]
    sys.stdout, sys.stderr = (io.TextIOWrapper(it, "utf-8", "replace", write_through=True) for it in captures)
    sys.stdin = io.TextIOWrapper(io.BytesIO(task["game"].encode()), "utf-8")
    try:
        ending: object = {"status": execute(task)}
        if not sys.stdout.closed:
            sys.stdout.flush()
    except Flooded:
        ending = "flooded"
    stdout, stderr = (it.getvalue().decode(errors="replace") for it in captures)
    return json.dumps({"stdout": stdout, "stderr": stderr, "ending": ending})
