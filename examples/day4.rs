//! A solver with a common bug, for trying `squid-bingo check`. It reads standard input.

fn has_bingo(board: &[Option<u32>]) -> bool {
    let marked = |start: usize, step: usize| (0..5).all(|i| board[start + i * step].is_none());
    (0..5).any(|line| marked(5 * line, 1) || marked(line, 5))
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (draws, boards) = input.split_once("\n\n").unwrap();
    let parse = |board: &str| board.split_whitespace().map(|cell| cell.parse().ok()).collect();
    let mut boards: Vec<Vec<Option<u32>>> = boards.split("\n\n").map(parse).collect();

    let mut scores = Vec::new();
    for draw in draws.split(',').map(|draw| draw.parse().unwrap()) {
        for cell in boards.iter_mut().flatten() {
            cell.take_if(|number| *number == draw);
        }
        let mut index = 0;
        while index < boards.len() {
            if has_bingo(&boards[index]) {
                scores.push(draw * boards.remove(index).iter().flatten().sum::<u32>());
            }
            index += 1;
        }
    }
    println!("Part 1: {}\nPart 2: {}", scores[0], scores[scores.len() - 1]);
}
