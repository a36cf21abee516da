"""A right solver of 100 lines, into which the benchmarks put faults."""

from __future__ import annotations

SIZE = 5


class Board:
    def __init__(self, rows: list[list[int]]) -> None:
        self.rows = rows
        self.marked = [[False] * SIZE for _ in range(SIZE)]

    def mark(self, number: int) -> None:
        for y in range(SIZE):
            for x in range(SIZE):
                if self.rows[y][x] == number:
                    self.marked[y][x] = True

    def has_full_row(self) -> bool:
        for y in range(SIZE):
            count = 0
            for x in range(SIZE):
                if self.marked[y][x]:
                    count += 1
            if count == SIZE:
                return True
        return False

    def has_full_column(self) -> bool:
        for column in range(SIZE):
            cells = [self.marked[row][column] for row in range(SIZE)]
            if all(cells):
                return True
        return False

    def has_won(self) -> bool:
        return self.has_full_row() or self.has_full_column()

    def unmarked_sum(self) -> int:
        total = 0
        for y in range(SIZE):
            for x in range(SIZE):
                if not self.marked[y][x]:
                    total += self.rows[y][x]
        return total


def read_draws(line: str) -> list[int]:
    draws = []
    for word in line.split(","):
        draws.append(int(word))
    return draws


def read_boards(lines: list[str]) -> list[Board]:
    boards = []
    rows = []
    for line in lines:
        if line.strip() == "":
            continue
        rows.append([int(word) for word in line.split()])
        if len(rows) == SIZE:
            boards.append(Board(rows))
            rows = []
    return boards


def first_score(draws: list[int], boards: list[Board]) -> int:
    for number in draws:
        for board in boards:
            board.mark(number)
            if board.has_won():
                return board.unmarked_sum() * number
    return 0


def last_score(draws: list[int], boards: list[Board]) -> int:
    scores = []
    for turn in range(len(draws)):
        number = draws[turn]
        for board in boards[:]:
            board.mark(number)
            if board.has_won():
                unmarked = board.unmarked_sum()
                scores.append(unmarked * number)
                boards.remove(board)
    return scores[-1]


def main() -> None:
    with open("input.txt") as file:
        lines = file.read().splitlines()

    draws = read_draws(lines[0])
    print("Part 1:", first_score(draws, read_boards(lines[2:])))
    print("Part 2:", last_score(draws, read_boards(lines[2:])))


if __name__ == "__main__":
    main()
