"""Runs a Jupyter notebook from top to bottom, and prints each cell's last value."""

# Running other people's code, and surviving whatever it raises, is the job.
# ruff: noqa: S102, BLE001

import ast
import json
import os
import re
import sys
import traceback
import types

PYTHON_CELL_MAGIC = re.compile(r"%%(time|timeit|capture|prun)\b")
TIMED_LINE = re.compile(r"(?m)^(\s*)%time +")
MAGIC_LINE = re.compile(r"(?m)^(\s*)(%+[a-z]|![^=]|\?|[\w.]+\?+$|pip ).*")
DAY_HEADING = re.compile(r"(?i)#(?:.*\b(?:day|dec|december)\W*(\d\d?)\b|\W*(\d\d?)\W*(?:day|dec|december|advent)\b)")


def code_up_to_day_four(cells: "list[dict[str, str]]") -> "list[str]":
    """A notebook often holds every day. Earlier ones may define what day 4 needs; later ones only take time."""
    code: list[str] = []
    has_begun = False
    for cell in cells:
        source = "".join(cell["source"])
        heading = DAY_HEADING.match(source.lstrip())
        if heading and int(heading[1] or heading[2]) == 4:
            has_begun = True
        elif heading and has_begun:
            break
        if cell["cell_type"] == "code":
            code.append(source)
    return code


def parse(source: str, name: str) -> ast.Module:
    try:
        return ast.parse(source, name)
    except SyntaxError:
        if source.lstrip().startswith("%%") and not PYTHON_CELL_MAGIC.match(source.lstrip()):
            return ast.parse("")
    return ast.parse(MAGIC_LINE.sub(r"\1pass", TIMED_LINE.sub(r"\1", source)), name)


def run_cell(source: str, name: str, scope: "dict[str, object]") -> None:
    cell = parse(source, name)
    last = cell.body[-1] if cell.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(cell, name, "exec"), scope)
        return
    cell.body.pop()
    exec(compile(cell, name, "exec"), scope)
    value = eval(compile(ast.Expression(last.value), name, "eval"), scope)
    if value is not None:
        scope["_"] = value
        print(repr(value))


def main() -> int:
    sys.argv.pop(0)
    with open(sys.argv[0], encoding="utf-8-sig") as file:
        cells = code_up_to_day_four(json.load(file)["cells"])
    os.chdir(os.path.dirname(os.path.abspath(sys.argv[0])))
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module)["display"] = print
    failed = False
    for number, cell in enumerate(cells, 1):
        # A form feed parts the cells, so that a cell that prints nothing shifts no other cell's numbers.
        print("\f")
        try:
            run_cell(cell, f"<code cell {number}>", vars(module))
        except SystemExit:
            pass
        except Exception as error:
            # As in Jupyter, later cells can still run. Their errors mostly follow from the first.
            if not failed:
                frames = traceback.extract_tb(error.__traceback__)
                own = [frame for frame in frames if frame.filename != "<string>"]
                lines = traceback.format_list(own) + traceback.format_exception_only(type(error), error)
                print("".join(lines), end="", file=sys.stderr)
            failed = True
    return int(failed)


sys.exit(main())
