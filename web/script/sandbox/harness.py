"""Runs a program many times in one interpreter, each time as if `python` had just started it."""

import asyncio
import builtins
import importlib
import io
import json
import linecache
import math
import os
import re
import shutil
import signal
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

TOP = "/project"
# These remember a stream of the run that first used them.
STATEFUL_MODULES = ["fileinput", "logging"]
# The errors of what needs an operating system, and the words for that.
LACKS = {
    "can't start new thread": "threads",
    "does not support processes": "processes",
    "_multiprocessing": "processes",
}
# A function such as `len` refuses a `Missing` by itself, and names only its type.
USED_A_MISSING = re.compile(r"TypeError: .*<missing (.+?)>.*")
CATCHES_IMPORTS = re.compile(r"except.*(Import|ModuleNotFound)Error")

real_import, real_open = __import__, open


class Missing:
    """A module that is not here, or a name from one. Many are imported and never used, so only a use fails."""

    def __init__(self, error: ImportError, is_module: bool) -> None:
        self._error, self._is_module = error, is_module

    def __getattr__(self, name: str) -> "Missing":
        if self._is_module and not name.startswith("__"):
            return type(self)(self._error, is_module=False)
        raise ModuleNotFoundError(self._error)

    def __call__(self, *_: Any, **__: Any) -> str:
        raise ModuleNotFoundError(self._error)

    __repr__ = __bool__ = __iter__ = __getitem__ = __call__


def is_own(scope: dict[str, Any]) -> bool:
    return str(scope.get("__file__")).startswith(TOP) or scope.get("__name__") == "__main__"


def import_any(name: str, scope: Any = None, *rest: Any, **options: Any) -> Any:
    try:
        return real_import(name, scope, *rest, **options)
    except ModuleNotFoundError as error:
        # A module of the visitor's is not missing. It has to be looked for from another folder.
        top_name = name.partition(".")[0]
        if not scope or not is_own(scope) or top_name in own_names:
            raise
        # The program may have a fallback of its own.
        if CATCHES_IMPORTS.search("".join(linecache.getlines(str(scope.get("__file__"))))):
            raise
        return type(f"<missing {error.name}>", (Missing,), {})(error, is_module=True)


def open_any(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
    """The real standard input is not the one that holds the game."""
    if file not in (0, "/dev/stdin"):
        return real_open(file, mode, *rest, **options)
    return sys.stdin.buffer if "b" in mode else sys.stdin


class EventLoop(asyncio.BaseEventLoop):
    """Pyodide's own loop cannot be waited for. This one has timers, and no sockets."""

    _selector = types.SimpleNamespace(select=lambda timeout: [])

    def _process_events(self, events: object) -> None:
        """There are none."""


class Stopped(BaseException):
    """Ends a run. A program can catch it, so the reason is kept apart."""


class Capture(io.BytesIO):
    def __init__(self, room: int) -> None:
        self.room = room

    def write(self, data: Any) -> int:
        if self.tell() > self.room:
            stop("flooded")
        return super().write(data)

    def close(self) -> None:
        """What was printed outlives the stream."""


def stop(reason: str) -> None:
    stops.append(reason)
    raise Stopped


def interrupt(_: int, frame: types.FrameType | None) -> None:
    """It is called again and again once the time is up, and must leave the harness itself alone."""
    while frame and frame.f_code.co_filename != "<harness>":
        if is_own(frame.f_globals):
            stop("timed-out")
        frame = frame.f_back


stops: list[str] = []
own_names: set[str] = set()
signal.signal(signal.SIGINT, interrupt)
asyncio._set_running_loop(None)
asyncio.run = lambda main, **_: EventLoop().run_until_complete(main)
sys.dont_write_bytecode = True
vars(builtins).update(__import__=import_any, open=open_any)
usual_builtins, usual_path, usual_environment = dict(vars(builtins)), list(sys.path), dict(os.environ)


def is_from_the_project(module: object) -> bool:
    names = getattr(module, "__dict__", {})
    return any(str(place).startswith(TOP) for place in [names.get("__file__"), *names.get("__path__", [])])


def forget_the_last_run() -> None:
    vars(builtins).update(usual_builtins)
    for name in vars(builtins).keys() - usual_builtins.keys():
        delattr(builtins, name)
    os.environ.clear()
    os.environ.update(usual_environment)
    sys.setrecursionlimit(1000)
    # A package looks for its parent when it is asked for its path, so none is deleted before all are known.
    own = [name for name, module in list(sys.modules.items()) if is_from_the_project(module)]
    for name in own + STATEFUL_MODULES:
        sys.modules.pop(name, None)
    sys.path_importer_cache.clear()
    importlib.invalidate_caches()
    linecache.clearcache()
    stops.clear()


def put_files(task: dict[str, Any]) -> None:
    os.chdir("/")
    if task["afresh"]:
        shutil.rmtree(TOP, ignore_errors=True)
    for name, content in task["files"]:
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode("latin-1"))
        own_names.update(path.with_suffix("").parts if path.suffix == ".py" else [])
    os.chdir(task["folder"])


def execute(task: dict[str, Any]) -> object:
    """Runs the program, and gives its `ending`."""
    path, launcher = os.path.abspath(task["program"]), task["launcher"]
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = path
    sys.argv = ["-c"] * bool(launcher) + [task["program"], *task["arguments"]]
    sys.path[:] = [os.path.dirname(path), *filter(None, usual_path)]
    level = int(not task["asserts"])
    if launcher:
        # It compiles the cells itself, and finds this in place of the built-in.
        vars(module)["compile"] = lambda *arguments: compile(*arguments, optimize=level)
    try:
        code = compile(launcher or Path(path).read_bytes(), "<string>" if launcher else path, "exec", optimize=level)
        exec(code, vars(module))  # noqa: S102
    except SystemExit as exit:
        if isinstance(exit.code, int | None):
            return {"status": exit.code or 0}
        print(exit.code, file=sys.stderr)
        return {"status": 1}
    except (Exception, KeyboardInterrupt) as error:  # noqa: BLE001
        failure = traceback.TracebackException.from_exception(error)
        failure.stack[:] = [frame for frame in failure.stack if frame.filename != "<harness>"]
        print(*failure.format(), sep="", end="", file=sys.stderr)
        return {"status": 1}
    return {"status": 0}


def run(text: str, allow: Callable[[float], None]) -> str:
    """Takes a `Task` and gives an `Output`, both as JSON. `allow` sets the seconds until an interrupt."""
    task = json.loads(text)
    put_files(task)
    captures = [Capture(task["room"]), Capture(task["room"])]
    sys.stdout, sys.stderr = (io.TextIOWrapper(it, "utf-8", "replace", write_through=True) for it in captures)
    sys.stdin = io.TextIOWrapper(io.BytesIO(task["stdin"].encode("latin-1")), "utf-8")
    ending: object = None
    allow(task["seconds"])
    try:
        ending = execute(task)
        if not sys.stdout.closed:
            sys.stdout.flush()
    except Stopped:
        pass
    allow(math.inf)
    ending = stops[0] if stops else ending
    forget_the_last_run()
    stdout, stderr = (it.getvalue().decode(errors="replace") for it in captures)
    stderr = USED_A_MISSING.sub(r"ModuleNotFoundError: No module named '\1'", stderr)
    for sign, lack in LACKS.items():
        if sign in stderr:
            ending = {"lacks": f"Python's {lack}"}
    return json.dumps({"stdout": stdout, "stderr": stderr, "ending": ending})
