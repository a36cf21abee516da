//! A draw-by-draw solver with any bugs on request, written apart from the product's model.

#[derive(Clone)]
struct Card {
    numbers: Vec<i64>,
    marked: [bool; 25],
    has_columns: bool,
    lines_seen: usize,
}

pub struct Played {
    /// Of every win, in order.
    pub scores: Vec<i64>,
    /// The answer to part 2.
    pub last: Option<i64>,
    first_turn: usize,
}

const ON_NO_CARD: i64 = 100;

type Has<'a> = &'a dyn Fn(&str) -> bool;

impl Card {
    fn mark(&mut self, draw: i64, has: Has) {
        if draw != 0 || !has("zero-never-marked") {
            (0..25).for_each(|cell| self.marked[cell] |= self.numbers[cell] == draw);
        }
        if has("marks-shared") {
            let marked = self.marked;
            self.marked = std::array::from_fn(|cell| (0..5).any(|row| marked[5 * row + cell % 5]));
        }
    }

    fn full_lines(&self, has: Has) -> usize {
        let full = |start: usize, step: usize| (0..5).all(|i| self.marked[start + i * step]);
        let each = if has("line-missed") { 4 } else { 5 };
        let rows = if has("columns-only") { 0 } else { each };
        let columns = if has("rows-only") || !self.has_columns { 0 } else { each };
        let four = |column: usize| (0..4).all(|row| self.marked[5 * row + column]);
        let stride = if has("row-stride") { 1 } else { 5 };
        (0..rows).filter(|row| full(row * stride, 1)).count()
            + usize::from(has("count-never-reset") && (0..21).any(|start| full(start, 1)))
            + (0..columns)
                .filter(|&column| full(column, 5) || has("short-columns") && four(column))
                .count()
            + [full(0, 6), full(4, 4)].iter().filter(|&&full| full && has("diagonals")).count()
    }

    fn score(&self, draw: i64, has: Has) -> i64 {
        let cells = (0..25).filter(|&cell| self.marked[cell] == has("sum-of-marked"));
        let mut sum: i64 = cells.map(|cell| self.numbers[cell]).sum();
        if has("marks-in-the-sum") {
            sum -= self.marked.iter().filter(|&&marked| marked).count() as i64;
        }
        let factor = if has("fixed-multiplier") { 24 } else { draw };
        match factor * (sum + if has("winning-number-unmarked") { draw } else { 0 }) {
            score if has("overflow-u16") => score % 65536,
            score if has("overflow-i16") => (score + 32768) % 65536 - 32768,
            score => score,
        }
    }
}

fn read(text: &str, has: Has) -> (Vec<i64>, Vec<Card>) {
    let numbers = |text: &str| -> Vec<i64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
    };
    let (draws, boards) = text.split_once('\n').unwrap();
    let card = |numbers: &[i64]| Card {
        numbers: numbers.into(),
        marked: std::array::from_fn(|cell| has("zero-as-mark") && numbers[cell] == 0),
        has_columns: true,
        lines_seen: 0,
    };
    let mut cards: Vec<Card> = numbers(boards).chunks(25).map(card).collect();
    cards.last_mut().unwrap().has_columns = !has("last-board-loses-columns");
    cards.pop_if(|_| has("last-board-dropped"));
    if has("first-board-scored") {
        cards.truncate(1);
    }
    if has("last-board-scored") {
        cards.drain(..cards.len() - 1);
    }
    if has("backwards") {
        cards.reverse();
    }
    (numbers(draws), cards)
}

pub fn play(text: &str, bugs: &[&str]) -> Played {
    let has = &|bug: &str| bugs.contains(&bug);
    let (mut draws, cards) = read(text, has);
    let mut played = play_cards(&draws, cards.clone(), has);
    if has("draws-used-up") {
        draws[..played.first_turn].fill(ON_NO_CARD);
        played.last = play_cards(&draws, cards, has).last;
    }
    played
}

fn play_cards(draws: &[i64], mut cards: Vec<Card>, has: Has) -> Played {
    let (boards, mut first_turn) = (cards.len(), None);
    let (mut scores, mut winner, mut only_one_left) = (Vec::new(), None, None);
    let mut one_draw_later = None;
    let stays = has("winners-keep-playing") || has("lines-counted");
    let stops = has("one-winner-per-draw") || has("stop-at-winner");
    let skips = has("remove-while-iterating") || has("remove-skips-check");

    for (turn, &draw) in (1..).zip(draws) {
        let looks = !has("batches-of-five") || turn % 5 == 0 || turn == draws.len();
        let looks = looks && (turn > 5 || !has("late-first-check"));
        if let [card] = &mut cards[..]
            && looks
        {
            card.mark(draw, has);
            one_draw_later.get_or_insert(card.score(draw, has));
        }
        if !looks || !has("stop-at-winner") && !has("remove-while-iterating") {
            cards.iter_mut().for_each(|card| card.mark(draw, has));
        }
        let mut index = 0;
        while let Some(card) = cards.get_mut(index).filter(|_| looks) {
            card.mark(draw, has);
            index += 1;
            let lines = card.full_lines(has);
            if lines > card.lines_seen {
                card.lines_seen = if has("lines-counted") { lines } else { 0 };
                let times = if has("double-win-counted") { lines } else { 1 };
                scores.extend(vec![card.score(draw, has); times]);
                first_turn.get_or_insert(turn);
                winner = Some((card.clone(), draw));
                if !stays {
                    cards.remove(index - 1);
                    index -= usize::from(!skips);
                }
                if stops {
                    break;
                }
            }
        }
        if let [card] = &cards[..]
            && looks
        {
            only_one_left.get_or_insert(card.score(draw, has));
        }
    }

    if !has("winners-keep-playing") {
        scores.truncate(boards);
    }
    let last = match winner {
        _ if has("waits-for-all") && !cards.is_empty() => None,
        _ if has("last-scored-early") => only_one_left,
        _ if has("last-gets-one-draw") => one_draw_later,
        _ if has("next-to-last-scored") => scores.iter().rev().nth(1).copied(),
        Some((mut card, draw)) if has("winner-marked-afterwards") => {
            draws.iter().for_each(|&later| card.mark(later, has));
            Some(card.score(draw, has))
        }
        _ => scores.last().copied(),
    };
    Played { scores, last, first_turn: first_turn.unwrap_or(0) }
}
