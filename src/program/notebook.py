"""Runs a Jupyter notebook from top to bottom, and prints each cell's last value."""

# Running other people's code, and surviving whatever it raises, is the job.
# ruff: noqa: BLE001

import ast
import contextlib
import io
import json
import os
import re
import sys
import traceback
import types

PYTHON_CELL_MAGIC = re.compile(r"%%(time|timeit|capture|prun)\b")
WRITE_FILE = re.compile(r"%%(?:writefile|file) +(-a +)?(.+)\n")
TIMED = re.compile(r"(?m)^(\s*(?:[\w, ]+= *)?)%time +")
SHELL_OUTPUT = re.compile(r"(?m)^(\s*\w+ *= *)!(.+)")
MAGIC_LINE = re.compile(r"(?m)^([ \t]*)((?:\w+ *= *)?%+[a-z]|![^=]|\?|[\w.]+\?+$|pip ).*")
HEADING = re.compile(r"(?i)#(?:.*\b(?:day|dec|december)\W*(\d\d?)\b|\W*(\d\d?)\W*(?:day|dec|december|advent)\b)")
COMMENT_AS_HEADING = re.compile(r"(?i)#\W*(?:day|dec|december)\W*(\d\d?)\b()")
# Code that is in no file and no cell belongs to what runs the notebook.
RUNNER = re.compile(r"<(?!code cell)")


class IPython:
    """What `get_ipython()` gives. It gets a command's output, and passes over every magic."""

    def getoutput(self, command: str) -> "list[str]":
        scope = vars(sys.modules["__main__"])
        command = re.sub(r"\{(\w+)\}|\$(\w+)", lambda it: str(scope.get(it[1] or it[2], it[0])), command)
        # This needs no shell, which Windows and the page lack.
        shown = re.fullmatch(r"""(?:cat|type) +["']?([^\s"']+)["']?\s*""", command)
        with open(shown[1]) if shown else os.popen(command) as file:
            return file.read().splitlines()

    def __getattr__(self, name: str) -> object:
        return lambda *_, **__: None


def code_up_to_day_four(cells: "list[dict[str, str]]") -> "list[tuple[str, bool]]":
    """Each cell's code, and whether it belongs to another day.

    A notebook often holds every day. Earlier ones may define what day 4 needs; later ones only take time.
    """
    code = []
    day = None
    for cell in cells:
        source, is_code = "".join(cell["source"]), cell["cell_type"] == "code"
        heading = (COMMENT_AS_HEADING if is_code else HEADING).match(source.lstrip())
        named = int(heading[1] or heading[2]) if heading else None
        # Within day 4, an earlier day is only looked back at, unless a heading begins with it.
        begins_a_day = not is_code and COMMENT_AS_HEADING.match(source.lstrip())
        if named and (day != 4 or named >= 4 or begins_a_day):
            if day == 4 and named != 4:
                break
            day = named
        if is_code:
            code.append((source, day))
    return [(source, day == 4 and its_day not in (None, 4)) for source, its_day in code]


def without_magics(source: str) -> str:
    written = WRITE_FILE.match(source.lstrip())
    if written:
        mode, text = "a" if written[1] else "w", source.lstrip()[written.end() :]
        return f"with open({written[2].strip()!r}, {mode!r}, encoding='utf-8') as _: _.write({text!r})"
    if source.lstrip().startswith("%%") and not PYTHON_CELL_MAGIC.match(source.lstrip()):
        return ""
    source = SHELL_OUTPUT.sub(lambda it: f"{it[1]}get_ipython().getoutput({it[2].strip()!r})", source)
    return MAGIC_LINE.sub(r"\1pass", TIMED.sub(r"\1", source))


def evaluate(code: types.CodeType, scope: "dict[str, object]") -> object:
    value = eval(code, scope)
    if not isinstance(value, types.CoroutineType):
        return value
    # Importing it takes longer than most solvers do.
    import asyncio

    return asyncio.run(value)


def run_cell(source: str, name: str, scope: "dict[str, object]") -> None:
    try:
        cell = ast.parse(source, name)
    except SyntaxError:
        cell = ast.parse(without_magics(source), name)
    last = cell.body[-1] if cell.body else None
    if isinstance(last, ast.Expr):
        cell.body.pop()
    evaluate(compile(cell, name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), scope)
    if isinstance(last, ast.Expr):
        value = evaluate(compile(ast.Expression(last.value), name, "eval", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), scope)
        if value is not None:
            scope["_"] = value
            print(repr(value))


def report(error: Exception) -> None:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not RUNNER.match(frame.filename)]
    lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    print("".join(lines), end="", file=sys.stderr)


def main() -> int:
    sys.argv.pop(0)
    with open(sys.argv[0], encoding="utf-8-sig") as file:
        cells = code_up_to_day_four(json.load(file)["cells"])
    os.chdir(os.path.dirname(os.path.abspath(sys.argv[0])))
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(display=print, get_ipython=IPython)
    failed = False
    missed_import = None
    for number, (cell, is_of_another_day) in enumerate(cells, 1):
        # A form feed parts the cells, so that a cell that prints nothing shifts no other cell's numbers.
        print("\f")
        try:
            with contextlib.redirect_stdout(io.StringIO() if is_of_another_day else sys.stdout):
                run_cell(cell, f"<code cell {number}>", vars(module))
        except SystemExit:
            pass
        except Exception as error:
            # As in Jupyter, later cells can still run. Their errors mostly follow from the first.
            if is_of_another_day:
                missed_import = error if isinstance(error, ImportError) else missed_import
            elif not failed:
                # An import that failed on another day may be why a name is unknown.
                report(missed_import if missed_import and isinstance(error, NameError) else error)
                failed = True
    return int(failed)


sys.exit(main())
