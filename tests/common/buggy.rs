//! A draw-by-draw solver with any bugs on request, written apart from the product's model.

#[derive(Clone)]
struct Card {
    numbers: Vec<i64>,
    marked: [bool; 25],
    /// The cell that holds the latest draw.
    latest: Option<usize>,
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
        self.latest = self.numbers.iter().position(|&number| number == draw);
        for (cell, &number) in self.numbers.iter().enumerate() {
            let is_found = number == draw
                || has("draw-found-in-cell") && number.to_string().contains(&draw.to_string())
                || has("cell-found-in-draw") && draw.to_string().contains(&number.to_string());
            let is_left_out = number == 0 && has("zero-never-marked")
                || number < 10 && has("short-numbers-unmarked")
                || cell < 5 && has("top-row-unmarked")
                || cell >= 20 && has("bottom-row-unmarked")
                || cell % 5 == 0 && has("left-column-unmarked")
                || cell % 5 == 4 && has("right-column-unmarked");
            self.marked[cell] |= is_found && !is_left_out;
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
        let wins = |start: usize, step: usize, is_short: bool, is_late: bool| {
            let is_seen = |cell| self.marked[cell] && !(is_late && self.latest == Some(cell));
            let cells = if has("one-cell-wins") { 1 } else { 5 - usize::from(is_short) };
            (0..cells).all(|i| is_seen(start + i * step))
        };
        let late =
            ["rows-seen-late", "columns-seen-late"].map(|id| has(id) || has("lines-seen-late"));
        let stride = if has("row-stride") { 1 } else { 5 };
        let five_down = |start: usize| (start..start + 5).all(|i| self.marked[i % 5 * 5 + i / 5]);
        (0..rows).filter(|row| wins(row * stride, 1, has("row-of-four"), late[0])).count()
            + (0..columns).filter(|&column| wins(column, 5, has("column-of-four"), late[1])).count()
            + usize::from(has("row-count-runs-on") && (0..21).any(|start| full(start, 1)))
            + usize::from(has("column-count-runs-on") && (0..21).any(five_down))
            + [full(0, 6), full(4, 4)].iter().filter(|&&full| full && has("diagonals")).count()
    }

    /// `None` if the winners stay in the order of their turns.
    fn sorting_key(&self, draw: i64, has: Has) -> Option<i64> {
        let marks = self.marked.iter().filter(|&&marked| marked).count() as i64;
        let keys = [
            ("sorted-by-draw", draw),
            ("sorted-by-marks", marks),
            ("sorted-by-score", self.score(draw, has)),
        ];
        Some(keys.into_iter().find(|(id, _)| has(id))?.1)
    }

    fn score(&self, draw: i64, has: Has) -> i64 {
        let mut cells = Vec::from_iter(0..25);
        if has("sum-outside-line") {
            let mut lines = (0..5).map(|row| (5 * row, 1)).chain((0..5).map(|column| (column, 5)));
            let line = lines.find(|(start, step)| (0..5).all(|i| self.marked[start + i * step]));
            cells.retain(|&cell| {
                !line.is_some_and(|(start, step)| (0..5).any(|i| start + i * step == cell))
            });
        } else if !has("sum-of-board") {
            cells.retain(|&cell| self.marked[cell] == has("sum-of-marked"));
        }
        cells.retain(|cell| !(cell / 5 == 4 && has("sum-misses-row")));
        cells.retain(|cell| !(cell % 5 == 4 && has("sum-misses-column")));
        let mut sum: i64 = cells.into_iter().map(|cell| self.numbers[cell]).sum();
        if has("draw-added") {
            return sum + draw;
        }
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
        latest: None,
        has_columns: true,
        lines_seen: 0,
    };
    let mut cards: Vec<Card> = numbers(boards).chunks(25).map(card).collect();
    cards.last_mut().unwrap().has_columns = !has("last-board-loses-columns");
    cards.pop_if(|_| has("last-board-dropped"));
    if has("first-board-dropped") {
        cards.remove(0);
    }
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
    for (id, ignored) in [("first-draw-unmarked", 1), ("first-draws-unmarked", 4)] {
        if has(id) {
            draws[..ignored].fill(ON_NO_CARD);
        }
    }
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
    let (mut one_draw_later, mut sorted) = (None, Vec::new());
    let stays = has("winners-keep-playing") || has("lines-counted");
    let stops = has("one-winner-per-draw") || has("stop-at-winner");
    let skips = has("remove-while-iterating") || has("remove-skips-check");

    for (turn, &draw) in (1..).zip(draws) {
        let looks = !has("batches-of-five") || turn % 5 == 0 || turn == draws.len();
        let looks = looks && (turn > 5 || !has("late-first-check"));
        let looks = looks && (draw != 0 || !has("win-on-zero-overlooked"));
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
                let next = draws.get(turn).filter(|_| has("later-draw-multiplied"));
                scores.extend(vec![card.score(*next.unwrap_or(&draw), has); times]);
                sorted.extend(card.sorting_key(draw, has).map(|key| (key, card.score(draw, has))));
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

    if !sorted.is_empty() {
        sorted.sort();
        scores = sorted.into_iter().map(|(_, score)| score).collect();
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
