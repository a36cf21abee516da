// A solver with the mistake remove-skips-check, for the benchmarks.

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

public final class Day4 {
    private Day4() {}

    private static boolean hasWon(List<String> board, Set<String> drawn) {
        for (int line = 0; line < 5; line++) {
            boolean row = true;
            boolean column = true;
            for (int step = 0; step < 5; step++) {
                row &= drawn.contains(board.get(5 * line + step));
                column &= drawn.contains(board.get(5 * step + line));
            }
            if (row || column) {
                return true;
            }
        }
        return false;
    }

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(Files.readString(Path.of("input.txt")).split("\\s+"));
        List<List<String>> boards = new ArrayList<>();
        for (int start = 1; start < words.size(); start += 25) {
            boards.add(words.subList(start, start + 25));
        }
        Set<String> drawn = new HashSet<>();
        List<Integer> scores = new ArrayList<>();
        for (String number : words.get(0).split(",")) {
            drawn.add(number);
            for (int index = 0; index < boards.size(); index++) {
                if (hasWon(boards.get(index), drawn)) {
                    int sum = 0;
                    for (String cell : boards.remove(index)) {
                        sum += drawn.contains(cell) ? 0 : Integer.parseInt(cell);
                    }
                    scores.add(sum * Integer.parseInt(number));
                }
            }
        }
        System.out.println(scores.get(0));
        System.out.println(scores.get(scores.size() - 1));
    }
}
