# This solver gets the puzzle's example right, and has a bug.
with open("input.txt") as file:
    first, *blocks = file.read().strip().split("\n\n")
boards = [[row.split() for row in block.splitlines()] for block in blocks]

drawn = set()
scores = []
for number in first.split(","):
    drawn.add(number)
    for board in boards:
        if any(drawn.issuperset(line) for line in [*board, *zip(*board)]):
            unmarked = [int(n) for row in board for n in row if n not in drawn]
            scores.append(sum(unmarked) * int(number))
            boards.remove(board)

print("Part 1:", scores[0])
print("Part 2:", scores[-1])
