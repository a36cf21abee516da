//! The kinds of edit that the search tries.

use super::{COPY, plays, suggested, suggested_for};

#[test]
fn the_usual_slips_of_each_language_have_an_edit() {
    let slips = [
        ("py", "row.replace('a', 'b')", "row = row.replace('a', 'b')"),
        ("py", "def f():\n    score(board)", "def f():\n    return score(board)"),
        ("py", "if board.won:\n    pass", "if board.won():\n    pass"),
        ("py", "marks[i] == True", "marks[i] = True"),
        ("py", "won = cell is draw", "won = cell == draw"),
        ("py", "draws = map(int, row)", "draws = list(map(int, row))"),
        (
            "py",
            "def f(found=[]):\n    pass",
            "def f(found=[]):\n    found = found.copy()\n    pass",
        ),
        ("py", "for i in won:\n    cards.pop(i)", "for i in reversed(won):\n    cards.pop(i)"),
        ("py", "marks[b][x][y] = True", "marks[b][y][x] = True"),
        ("py", "draw = draws.pop()", "draw = draws.pop(0)"),
        ("py", "sum = sum(row)", "my_sum = sum(row)"),
        (
            "py",
            "for r in rows:\n  if r:\n    break\n  else:\n    win()\nfor c in columns:\n  if c:\n    break\n  else:\n    win()",
            "for r in rows:\n  if r:\n    break\nelse:\n  win()\nfor c in columns:\n  if c:\n    break\nelse:\n  win()",
        ),
        ("py", "if cell in drawn:\n    pass", "if cell in drawn.split():\n    pass"),
        (
            "py",
            "n = 7\nfor n in row:\n    total += n\ntotal *= n",
            "n = 7\nfor other_n in row:\n    total += other_n\ntotal *= n",
        ),
        (
            "py",
            "class B:\n  rows = []\n  def __init__(self):\n    pass",
            "class B:\n  rows = []\n  def __init__(self):\n    self.rows = []\n    pass",
        ),
        (
            "py",
            "draws, boards = load()\none(boards)\ntwo(boards)",
            "draws, boards = load()\none(boards)\ndraws, boards = load()\ntwo(boards)",
        ),
        ("py", "turn = min(min(rows, columns))", "turn = min(rows + columns)"),
        ("py", "for line in rows or columns:\n    pass", "for line in rows + columns:\n    pass"),
        ("py", "total =+ cell", "total += cell"),
        ("py", "score = total * draw", "score = total * int(draw)"),
        ("py", "for cell in row:\n    pass", "for cell in row.split():\n    pass"),
        ("py", "draws = {int(n) for n in row}", "draws = [int(n) for n in row]"),
        ("py", "draws = set(row)", "draws = list(row)"),
        ("py", "cells.append(row)", "cells.extend(row)"),
        ("py", "marks = np.zeros_like(boards)", "marks = np.zeros_like(boards, dtype=bool)"),
        ("py", "places[n] = [cell]", "places.setdefault(n, []).append(cell)"),
        ("py", "left = drawn.difference(board)", "left = set(board).difference(drawn)"),
        ("py", "left = drawn - set(board)", "left = set(board) - drawn"),
        (
            "py",
            "def f():\n  print(last)\n  last = 1",
            "def f():\n  global last\n  print(last)\n  last = 1",
        ),
        ("py", "def f():\n  left.append(1)", "def f():\n  left.clear()\n  left.append(1)"),
        ("js", "boards.splice(i);", "boards.splice(i, 1);"),
        ("js", "hit = cell in drawn;", "hit = drawn.includes(cell);"),
        ("js", "row = row.replace('  ', ' ');", "row = row.replaceAll('  ', ' ');"),
        ("js", "sum = row.reduce(add);", "sum = row.reduce(add, 0);"),
        ("js", "hit = draw.includes(cell);", "hit = draw == cell;"),
        ("js", "turns.sort();", "turns.sort((a, b) => a - b);"),
        ("js", "if (cell = draw) mark();", "if (cell == draw) mark();"),
        ("js", "for (i = 0; i < 5; i++) f();", "for (let i = 0; i < 5; i++) f();"),
    ];
    for (language, wrong, right) in slips {
        let name = format!("day4.{language}");
        let checked = suggested_for(&name, wrong, |tried, it| match tried.trim_end() == right {
            true => plays(&it.text, "", &[]),
            false => plays(&it.text, "", &[("sum-of-marked", "no cure")]),
        });
        assert_eq!(checked.json["mended"], true, "{wrong}");
        if wrong.lines().all(|line| right.lines().any(|it| it == line)) {
            checked.says("Add the lines that are marked +.");
        }
    }
}

#[test]
fn each_kind_of_edit_is_tried() {
    let source = "\
self.rows = 0
count = 0
for board in boards:
    won = test(board, cell['x'], cell['y'])
    if won:
        count += self.rows
        self.columns = 1
row = line.replace('  ', ' ').split(' ')
";
    let mut missing = vec![
        "for board in boards:\n    count = 0\n    won",
        "self.columns = 1\n        break\n",
        "self.columns = 1\n    if won:\n        break\n",
        "\nif won:\n    count += self.rows\n    self.columns = 1\n",
        "self.columns = 1\n    won = test(",
        "test(board, cell['y'], cell['y'])",
        "count += self.columns\n",
        "line.replace('  ', ' ').split()\n",
    ];
    suggested(source, |tried, it| {
        missing.retain(|edit| !tried.contains(edit));
        plays(&it.text, "", &[COPY])
    });
    assert_eq!(missing, [""; 0]);
}
