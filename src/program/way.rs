//! A way of getting a game to a program.

use super::encoding::Encoding;
use super::project::{File, Project, is_near, is_source};
use super::runner::{Channel, Handover};
use super::template::{Half, Template};
use crate::{Game, Size};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Way {
    pub channel: Channel,
    /// For the channel's text.
    pub(super) layout: Template,
    pub(super) encoding: Encoding,
    pub(super) files: Vec<Served>,
    pub(super) skips_assertions: bool,
    /// Files that are the same for every game: edited sources, or an example that was missing.
    pub(super) fixed: Vec<(PathBuf, Vec<u8>)>,
}

/// A file into which each test game is put.
#[derive(Clone, Debug)]
pub(super) struct Served {
    pub path: PathBuf,
    pub template: Template,
    encoding: Encoding,
    /// The user's file is missing, or holds no game to imitate.
    is_made_up: bool,
}

/// The files that the user named do not hold what they were named for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misnamed {
    InputHoldsOnlyBoards,
    InputHoldsOnlyDraws,
    InputHoldsDrawsToo,
}

impl Served {
    fn imitating(file: &File, takes_example: bool) -> Option<Self> {
        let template = file.template(takes_example)?;
        Some(Self { path: file.path.clone(), template, encoding: file.encoding, is_made_up: false })
    }

    /// In the site's layout: the whole game, or one half.
    pub fn made_up(path: &Path, half: Option<Half>) -> Self {
        let template = match half {
            Some(half) => Template::of_site_with(|text| half.of(text)),
            None => Template::of_site(),
        };
        Self { path: path.into(), template, encoding: Encoding::Utf8, is_made_up: true }
    }

    /// A program that is run from another folder than usual misses the user's own input. Under
    /// another name, it is only a guess that the program wants a game.
    pub fn moved_to(&self, path: &Path) -> Self {
        let is_made_up = self.is_made_up || self.path.file_name() != path.file_name();
        Self { path: path.into(), is_made_up, ..self.clone() }
    }

    pub fn is_whole(&self) -> bool {
        self.template.holds(Half::Draws) && self.template.holds(Half::Boards)
    }

    /// It holds nothing else, so can be emptied or laid out anew.
    fn is_data(&self) -> bool {
        self.template.is_bare() && !is_source(&self.path)
    }

    /// It can stand in for the site's file.
    fn is_plain(&self) -> bool {
        self.is_whole() && self.is_data()
    }
}

impl Way {
    pub fn by(channel: Channel) -> Self {
        let (layout, encoding) = (Template::of_site(), Encoding::Utf8);
        Self {
            channel,
            layout,
            encoding,
            files: Vec::new(),
            skips_assertions: false,
            fixed: Vec::new(),
        }
    }

    /// Through the files that the user names, which need not exist.
    pub fn through(
        project: &Project,
        input: &Path,
        draws: Option<&Path>,
    ) -> Result<Self, Misnamed> {
        let served = |path: &Path, half| {
            let imitating = |example| Served::imitating(project.file(path)?, example);
            imitating(false)
                .or_else(|| imitating(true))
                .unwrap_or_else(|| Served::made_up(path, half))
        };
        let files = match draws {
            Some(draws) => {
                vec![served(input, Some(Half::Boards)), served(draws, Some(Half::Draws))]
            }
            None => vec![served(input, None)],
        };
        match [Half::Draws, Half::Boards].map(|half| files[0].template.holds(half)) {
            [_, false] => Err(Misnamed::InputHoldsOnlyDraws),
            [false, _] if draws.is_none() => Err(Misnamed::InputHoldsOnlyBoards),
            [true, _] if draws.is_some() => Err(Misnamed::InputHoldsDrawsToo),
            _ => Ok(Self::by(Channel::Files).with(files)),
        }
    }

    /// Through every file that holds a game or half of one, the likeliest first.
    pub(super) fn through_all(project: &Project, takes_example: bool) -> Self {
        // An odd number can keep a game from being imitated, though not from being read.
        let is_odd_game = |file: &File| {
            let is_full =
                |game: Game| game.outcome().size() == Size::PUZZLE && game.outcome().boards() > 3;
            !is_source(&file.path) && file.holds_a_game() && file.text.parse().is_ok_and(is_full)
        };
        let served = |file: &File| {
            Served::imitating(file, takes_example)
                .or_else(|| is_odd_game(file).then(|| Served::made_up(&file.path, None)))
        };
        let mut files: Vec<_> = project.files.iter().filter_map(served).collect();
        files.sort_by_cached_key(|file| (!project.mentions(&file.path), !is_near(&file.path)));
        Self::by(Channel::Files).with(files)
    }

    /// Among these files, the user's own puzzle input, if they keep one as a plain file.
    pub(super) fn own_input(&self) -> Option<Served> {
        self.files.iter().find(|file| file.is_plain()).cloned()
    }

    pub(super) fn with(&self, files: Vec<Served>) -> Self {
        Self { files, ..self.clone() }
    }

    /// With each plain text as the site has it, whatever the user's own looks like.
    pub(super) fn in_site_layout(&self) -> Self {
        let as_on_site = |file: &Served| {
            if file.is_plain() { Served::made_up(&file.path, None) } else { file.clone() }
        };
        let files = self.files.iter().map(as_on_site).collect();
        Self { files, layout: Template::of_site(), encoding: Encoding::Utf8, ..self.clone() }
    }

    /// With the channel's text written as this file is.
    pub(super) fn imitating(&self, file: &Served) -> Self {
        Self { layout: file.template.clone(), encoding: file.encoding, ..self.clone() }
    }

    /// With the text of each plain file of boards changed like this.
    pub(super) fn rewritten(&self, rewrite: fn(&str) -> String) -> Self {
        let mut way = self.clone();
        let files =
            way.files.iter_mut().filter(|file| file.is_data()).map(|file| &mut file.template);
        for template in files.chain([&mut way.layout]).filter(|it| it.holds(Half::Boards)) {
            *template = template.rewritten(rewrite).unwrap_or_else(|| template.clone());
        }
        way
    }

    /// With this text in place of a source file. `None` if the game that it held is gone.
    pub(super) fn with_source(&self, file: &File, text: &str) -> Option<Self> {
        let (mut way, bytes) = (self.clone(), file.encoding.encode(text));
        match way.files.iter_mut().find(|served| served.path == file.path) {
            Some(served) => {
                let takes_example = file.template(false).as_ref() != Some(&served.template);
                let edited = File::new(file.path.clone(), &bytes, file.is_named)?;
                served.template = edited.template(takes_example)?;
            }
            None => way.fixed.push((file.path.clone(), bytes)),
        }
        Some(way)
    }

    /// The user's own game, the file that holds its boards, and a way that hands it over byte for
    /// byte as the user has it.
    pub(super) fn to_own_game(&self, project: &Project) -> Option<(Self, PathBuf, Game)> {
        let (way, mut files) = match self.channel {
            Channel::Files => (self.clone(), self.files.clone()),
            _ => {
                // A game that `--save` wrote may lie beside it.
                let has_100_boards = |served: &Served| {
                    let game =
                        project.file(&served.path).and_then(|it| it.text.parse::<Game>().ok());
                    served.is_plain() && game.is_some_and(|game| game.outcome().boards() == 100)
                };
                let inputs =
                    Self::through_all(project, false).files.into_iter().filter(has_100_boards);
                let own = inputs.min_by_key(|it| {
                    (!is_near(&it.path), !it.path.to_string_lossy().contains("input"))
                })?;
                (self.imitating(&own), vec![own])
            }
        };
        files.sort_by_key(|file| file.template.holds(Half::Boards));
        let texts = files.iter().map(|file| Some(project.file(&file.path)?.text.as_str()));
        let texts: Vec<&str> = texts.collect::<Option<_>>()?;
        let game: Game = texts.join("\n\n").parse().ok()?;
        let is_same =
            files.iter().zip(texts).all(|(file, text)| file.template.write(&game) == text);
        is_same.then_some((way, files.pop()?.path, game))
    }

    /// With only one half of the game, a right program would look wrong.
    pub(super) fn carries_whole_game(&self) -> bool {
        let is_served = |half| self.files.iter().any(|file| file.template.holds(half));
        self.channel != Channel::Files || is_served(Half::Draws) && is_served(Half::Boards)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    pub(super) fn made_up(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|file| file.is_made_up).map(|file| file.path.as_path())
    }

    /// The game as the program is given it, if that is as one plain text; else as the site has it.
    pub(super) fn text(&self, game: &Game) -> String {
        self.plain_file().map_or(&self.layout, |file| &file.template).write(game)
    }

    /// That text as a file which the program can read.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.plain_file().map_or(self.encoding, |file| file.encoding).encode(text)
    }

    /// The file that the program reads, if it reads only one and that file holds only the game.
    /// A saved game can then take its place.
    pub fn replaceable_file(&self) -> Option<&Path> {
        Some(&self.plain_file().filter(|_| self.files.len() == 1)?.path)
    }

    fn plain_file(&self) -> Option<&Served> {
        self.files.first().filter(|file| file.is_plain())
    }

    pub(super) fn handover(&self, game: &Game) -> Handover {
        let file =
            |file: &Served| (file.path.clone(), file.encoding.encode(&file.template.write(game)));
        Handover {
            channel: self.channel,
            text: self.layout.write(game),
            encoding: self.encoding,
            files: self.files.iter().map(file).chain(self.fixed.iter().cloned()).collect(),
            skips_assertions: self.skips_assertions,
            limit: None,
        }
    }

    /// Hands a game's file over as it is, if the program reads one plain text. Otherwise the game is
    /// written as the user's is, and only 5x5 boards can be.
    pub(super) fn handover_of_file(&self, bytes: &[u8], game: &Game) -> Option<Handover> {
        if !self.files.iter().all(Served::is_plain) {
            return (game.outcome().size() == Size::PUZZLE).then(|| self.handover(game));
        }
        let (encoding, text) = Encoding::decode(bytes)?;
        Some(Handover {
            channel: self.channel,
            text,
            encoding,
            files: self.paths().map(|path| (path.into(), bytes.into())).collect(),
            skips_assertions: self.skips_assertions,
            limit: None,
        })
    }

    /// With every input empty. Source files keep the game, or they would break for another reason.
    pub(super) fn empty_handover(&self, game: &Game) -> Handover {
        let mut handover = self.handover(game);
        handover.text.clear();
        let files = self.files.iter().zip(&mut handover.files);
        files.filter(|(file, _)| file.is_data()).for_each(|(_, (_, bytes))| bytes.clear());
        handover
    }
}
