//! Whether a game is a corrected build of another. `docs/playing.md` gives the rule to readers.

use assist::banner;
use protocol::Info;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::StoredLog;

/// What is known of a build. **A stored format**: a field may be added if it is optional.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Build {
    /// What its history is kept under.
    pub key: String,
    pub title: String,
    /// The title is from its metadata or its banner.
    pub has_own_title: bool,
    /// The author in its banner.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub byline: Option<String>,
    pub file_stem: String,
    #[tsify(optional)]
    pub ifid: Option<String>,
    /// In full.
    #[tsify(optional)]
    pub address: Option<String>,
    /// As [`protocol::Identity::former_title`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub former_title: Option<String>,
}

/// An adventure's id stands in for an IFID, after this.
const ADVENTURE: &str = "adventure:";

/// The earlier build whose moves a new one may have.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Predecessor {
    pub key: String,
    /// The moves are to be carried over unasked. Otherwise that is only offered.
    pub is_sure: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    Unrelated,
    Maybe,
    Same,
}

impl Build {
    /// A game that was not fetched has the address of the `page` that gave it to its player. One
    /// page may give many, so that counts only with a title of the game's own.
    pub fn new(key: String, info: &Info, address: Option<String>, page: Option<String>) -> Self {
        let identity = info.identity.as_ref();
        Self {
            key,
            title: info.title.clone(),
            has_own_title: info.has_own_title,
            byline: info.byline.clone(),
            file_stem: info.file_stem.clone(),
            ifid: identity.map(|it| format!("{ADVENTURE}{}", it.id)).or(info.ifid.clone()),
            former_title: identity.and_then(|it| it.former_title.clone()),
            address: address.or(page.filter(|_| info.has_own_title)),
        }
    }

    /// A build that the first release has `noted_as` this one's title or its file's name. That
    /// release read no banners, so for a file's name the log is asked whether it has one.
    pub fn version_1_namesake(
        &self,
        noted_as: &str,
        key: String,
        address: Option<String>,
        log: &StoredLog,
    ) -> Self {
        let turns = log.turns();
        let opening = turns.tree().left_off().and_then(|it| turns.turns_to(it.moment).ok());
        let text = opening.iter().flatten().take(4).flat_map(|(_, turn)| &turn.text);
        let serial = key.strip_prefix("zcode-").and_then(|it| it.split_once('-')?.1.get(..6));
        let banner = serial.and_then(|it| banner::title_in(&banner::runs_in(text), it));
        let title = banner.filter(|_| noted_as != self.title).unwrap_or_else(|| self.title.clone());
        Self { key, title, has_own_title: true, address, ..Self::default() }
    }

    /// `in_play` is the game that it replaces. `stored` have moves, and are newest first.
    pub(crate) fn predecessor(
        &self,
        in_play: Option<&Self>,
        stored: &[Self],
    ) -> Option<Predecessor> {
        let replaced = in_play.map(|it| (self.relation_in_play(it), it));
        let all = replaced.into_iter().chain(stored.iter().map(|it| (self.relation(it), it)));
        let related =
            all.filter(|(relation, it)| *relation > Relation::Unrelated && it.key != self.key);
        let (relation, build) = related.min_by_key(|(relation, _)| std::cmp::Reverse(*relation))?;
        Some(Predecessor { key: build.key.clone(), is_sure: relation == Relation::Same })
    }

    /// Whether it is an adventure with an id. A reader has one place in all the builds of that.
    pub(crate) fn has_id(&self) -> bool {
        self.ifid.as_ref().is_some_and(|it| it.starts_with(ADVENTURE))
    }

    fn is_adventure(&self) -> bool {
        self.key.starts_with("adventure-")
    }

    /// Two adventures with different ids are never one, whatever else they share.
    fn has_other_id(&self, other: &Self) -> bool {
        self.has_id() && other.has_id() && self.ifid != other.ifid
    }

    fn relation(&self, earlier: &Self) -> Relation {
        let is_shared = |ours: &Option<String>, theirs| ours.is_some() && ours == theirs;
        let has_same_title = self.has_title_of(earlier);
        let is_former = earlier.is_adventure()
            && !earlier.has_id()
            && self.former_title.as_ref() == Some(&earlier.title);
        if is_shared(&self.ifid, &earlier.ifid)
            || is_former
            || has_same_title && is_shared(&self.address, &earlier.address)
        {
            Relation::Same
        } else if has_same_title && earlier.has_own_title {
            Relation::Maybe
        } else {
            Relation::Unrelated
        }
    }

    /// A file that is dropped on its namesake takes that one's place, and so its address.
    fn relation_in_play(&self, replaced: &Self) -> Relation {
        let is_namesake = self.address.is_none() && self.file_stem == replaced.file_stem;
        match self.has_title_of(replaced) && is_namesake {
            true if self.has_own_title => Relation::Same,
            true => self.relation(replaced).max(Relation::Maybe),
            false => self.relation(replaced),
        }
    }

    /// Two builds that share a mark are of one work.
    pub(crate) fn marks(&self) -> impl Iterator<Item = String> {
        let Self { title, file_stem, ifid, address, .. } = self;
        // The editor gives every adventure one file name, and a class may be set one title.
        let is_named = self.has_own_title && !self.is_adventure();
        let origin = address.as_ref().or(is_named.then_some(file_stem)).filter(|_| !self.has_id());
        let by_origin = origin.filter(|_| !title.is_empty()).map(|it| format!("{it}\n{title}"));
        by_origin.into_iter().chain(ifid.as_ref().map(|it| format!("\n{it}")))
    }

    /// Whether this build, which takes the place of that one in a player, is of the same work.
    pub(crate) fn succeeds(&self, replaced: &Self) -> bool {
        self.key != replaced.key && self.has_own_title && self.has_title_of(replaced)
    }

    fn has_title_of(&self, other: &Self) -> bool {
        !self.title.is_empty() && self.title == other.title && !self.has_other_id(other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `file` is fetched if it has a folder. With no title, it has its file's name.
    fn build(key: &str, title: &str, file: &str, ifid: &str) -> Build {
        let file_stem = formats::names::stem(file).to_owned();
        let info = Info {
            title: if title.is_empty() { file_stem.clone() } else { title.into() },
            has_own_title: !title.is_empty(),
            ifid: (!ifid.is_empty()).then(|| ifid.into()),
            file_stem,
            ..Info::default()
        };
        let page = file.is_empty().then(|| "/play.html".into());
        Build::new(key.into(), &info, file.contains('/').then(|| file.into()), page)
    }

    #[test]
    fn moves_are_carried_over_unasked_only_when_the_game_is_surely_the_same() {
        let (sure, offer, none) = (Some(true), Some(false), None);
        for (old, new, if_stored, if_in_play) in [
            (("Well", "a.z5", "1"), ("The Well", "b.z8", "1"), sure, sure),
            (("Well", "/a/story.z5", ""), ("Well", "/a/story.z5", ""), sure, sure),
            (("", "/a/story.z5", ""), ("", "/a/story.z5", ""), sure, sure),
            (("Well", "", ""), ("Well", "", ""), sure, sure),
            (("Well", "well.z5", ""), ("Well", "well.z5", ""), offer, sure),
            (("Well", "well.z5", ""), ("Well", "well-v2.z5", ""), offer, offer),
            (("Well", "/a/story.z5", ""), ("Well", "/b/story.z5", ""), offer, offer),
            (("", "story.z5", ""), ("", "story.z5", ""), none, offer),
            (("", "/a/story.z5", ""), ("", "/b/story.z5", ""), none, none),
            (("Moon", "/a/story.z5", ""), ("Cove", "/a/story.z5", ""), none, none),
            (("", "", ""), ("", "", ""), none, none),
        ] {
            let (old, new) = (build("old", old.0, old.1, old.2), build("new", new.0, new.1, new.2));
            let stored = new.predecessor(None, std::slice::from_ref(&old)).map(|it| it.is_sure);
            let in_play = new.predecessor(Some(&old), &[]).map(|it| it.is_sure);
            assert_eq!((stored, in_play), (if_stored, if_in_play), "{old:?}, then {new:?}");
        }
    }

    #[test]
    fn a_sure_build_comes_before_a_newer_one_that_is_not() {
        let stored = [("new", "/a/w"), ("3", "/b/w"), ("2", "/a/w"), ("1", "/a/w")];
        let stored = stored.map(|(key, file)| build(key, "Well", file, ""));
        assert_eq!(stored[0].predecessor(None, &stored).unwrap().key, "2");
    }
}
