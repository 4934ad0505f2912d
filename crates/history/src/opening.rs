//! Decides what to do when a game opens: resume, import, replay or offer. The host gathers the
//! facts and carries out the plan.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::identity::{Build, Predecessor};

/// What the host knows once it has loaded a game and read its stored history.
#[derive(Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpeningFacts {
    pub build: Build,
    /// The game's own key, without the name of any storage.
    pub key: String,
    /// The reader has asked for a fresh start.
    pub starts_over: bool,
    /// A move has been made in this build.
    pub is_played: bool,
    /// The game came in an exported playthrough.
    pub has_export: bool,
    /// The game came from an address.
    pub is_fetched: bool,
    /// The player has held no game before.
    pub is_first: bool,
    /// The game in play under the same storage name.
    #[tsify(optional, type = "ReplacedGame | null")]
    pub replaced: Option<ReplacedGame>,
    /// The builds that have stored moves, newest first.
    pub stored: Vec<Build>,
    /// The link that the page's address holds.
    #[tsify(optional, type = "LinkTarget | null")]
    pub link: Option<LinkTarget>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReplacedGame {
    pub build: Build,
    pub has_moves: bool,
}

/// The game that a link was made in.
#[derive(Deserialize, Tsify)]
pub struct LinkTarget {
    pub key: String,
    pub title: String,
}

/// What the host is to do, in the order of these fields.
#[derive(Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpeningPlan {
    /// Go to where the game was left, if it has been played.
    pub resumes: bool,
    /// Import the export.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub export: Option<ExportPlan>,
    /// Replay an earlier build's moves, or offer to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub earlier: Option<Predecessor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub link: Option<LinkPlan>,
    /// The game is a build of the same work as the one that it replaces.
    pub succeeds: bool,
}

/// Where an import leaves the reader.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ExportPlan {
    /// At the export's moment.
    Go,
    /// At the reader's own moment, if they have one.
    Stay,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum LinkPlan {
    /// The link was made in this build.
    Follow,
    /// The link seems to be for another build of this game.
    Offer,
    OtherGame,
}

pub fn plan(facts: &OpeningFacts) -> OpeningPlan {
    let OpeningFacts { build, replaced, .. } = facts;
    // An export that a page opens at each visit must not take the reader from their own game.
    let is_opened_by_page = facts.is_first && facts.is_fetched;
    let export = facts.has_export.then_some(if is_opened_by_page {
        ExportPlan::Stay
    } else {
        ExportPlan::Go
    });
    let goes_to_export = export == Some(ExportPlan::Go);
    let may_carry = (!facts.is_played || build.has_id()) && !goes_to_export && !facts.starts_over;
    // A build that has been played takes the reader's place only from one that was played since.
    let own = facts.stored.iter().position(|it| facts.is_played && it.key == build.key);
    let newer = &facts.stored[..own.unwrap_or(facts.stored.len())];
    let in_play = replaced.as_ref().filter(|it| it.has_moves).map(|it| &it.build);
    OpeningPlan {
        resumes: !facts.starts_over,
        export,
        earlier: (build.predecessor(in_play, newer))
            .filter(|it| may_carry && (it.is_sure || !facts.is_played)),
        link: facts.link.as_ref().filter(|_| !goes_to_export).map(|it| plan_link(it, facts)),
        succeeds: replaced.as_ref().is_some_and(|it| build.succeeds(&it.build)),
    }
}

fn plan_link(link: &LinkTarget, OpeningFacts { key, build, .. }: &OpeningFacts) -> LinkPlan {
    // Links of the first release have a file's name for a title.
    let has_same_title = link.title == build.title || link.title == build.file_stem;
    if link.key == *key {
        LinkPlan::Follow
    } else if has_same_title {
        LinkPlan::Offer
    } else {
        LinkPlan::OtherGame
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(key: &str, title: &str, file_stem: &str, ifid: Option<&str>) -> Build {
        let (key, title, file_stem) = (key.into(), title.into(), file_stem.into());
        Build {
            key,
            title,
            has_own_title: true,
            file_stem,
            ifid: ifid.map(Into::into),
            ..Build::default()
        }
    }

    /// The facts of opening a build of The Well, with each of these words made true.
    fn facts(words: &str) -> OpeningFacts {
        let own = build("new@class", "The Well", "well", Some("1"));
        let mut facts =
            OpeningFacts { build: own.clone(), key: "new".into(), ..Default::default() };
        let same = || build("old", "The Well", "well", Some("1"));
        let namesake = || build("namesake", "The Well", "other", None);
        let replaced = |build, has_moves| Some(ReplacedGame { build, has_moves });
        let stranger = || build("moon", "Moon", "well", None);
        let link =
            |key: &str, title: &str| Some(LinkTarget { key: key.into(), title: title.into() });
        for word in words.split_whitespace() {
            match word {
                "starts-over" => facts.starts_over = true,
                "played" => facts.is_played = true,
                "export" => facts.has_export = true,
                "fetched" => facts.is_fetched = true,
                "first" => facts.is_first = true,
                "stored" => facts.stored.push(same()),
                "stored-namesake" => facts.stored.push(namesake()),
                "stored-stranger" => facts.stored.push(stranger()),
                "replaces-played" => facts.replaced = replaced(same(), true),
                "replaces-unplayed" => facts.replaced = replaced(same(), false),
                "replaces-stranger" => facts.replaced = replaced(stranger(), true),
                "replaces-namesake" => facts.replaced = replaced(namesake(), false),
                "replaces-itself" => facts.replaced = replaced(own.clone(), true),
                "link" => facts.link = link("new", "Any"),
                "link-by-title" => facts.link = link("old", "The Well"),
                "link-by-file" => facts.link = link("old", "well"),
                "link-elsewhere" => facts.link = link("moon", "Moon"),
                _ => panic!("{word} is no fact"),
            }
        }
        facts
    }

    fn described(OpeningPlan { resumes, export, earlier, link, succeeds }: OpeningPlan) -> String {
        let steps = [
            resumes.then(|| "resume".into()),
            export.map(|it| format!("export {it:?}")),
            earlier.map(|it| format!("{} {}", if it.is_sure { "replay" } else { "offer" }, it.key)),
            link.map(|it| format!("link {it:?}")),
            succeeds.then(|| "same work".into()),
        ];
        steps.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn a_reader_has_one_place_in_all_the_builds_of_an_adventure() {
        let adventure = |key: &str, title, id: Option<&str>| Build {
            address: Some("/class.html".into()),
            ..build(&format!("adventure-{key}"), title, "adventure", id)
        };
        let own = Build {
            former_title: Some("Dor".into()),
            ..adventure("own", "Door", Some("adventure:1"))
        };
        let retitled = adventure("retitled", "Gate", Some("adventure:1"));
        let (other, former) =
            (adventure("other", "Door", Some("adventure:2")), adventure("former", "Dor", None));
        for (stored, is_played, expected) in [
            (vec![&retitled], false, "resume, replay adventure-retitled"),
            (vec![&former], false, "resume, replay adventure-former"),
            (vec![&other], false, "resume"),
            (vec![&other, &retitled, &own], true, "resume, replay adventure-retitled"),
            (vec![&other, &own, &retitled], true, "resume"),
        ] {
            let stored = stored.into_iter().cloned().collect();
            let facts =
                OpeningFacts { build: own.clone(), stored, is_played, ..Default::default() };
            assert_eq!(described(plan(&facts)), expected);
        }
    }

    #[test]
    fn the_plan_follows_from_the_facts() {
        for (given, expected) in [
            ("", "resume"),
            ("starts-over", ""),
            ("export", "resume, export Go"),
            ("export first", "resume, export Go"),
            ("export fetched", "resume, export Go"),
            ("export first fetched", "resume, export Stay"),
            ("stored", "resume, replay old"),
            ("stored-namesake", "resume, offer namesake"),
            ("stored-namesake stored", "resume, replay old"),
            ("stored-stranger", "resume"),
            ("stored played", "resume"),
            ("stored starts-over", ""),
            ("stored export", "resume, export Go"),
            ("stored export first fetched", "resume, export Stay, replay old"),
            ("replaces-played", "resume, replay old, same work"),
            ("replaces-unplayed", "resume, same work"),
            ("replaces-played played", "resume, same work"),
            ("replaces-namesake", "resume, same work"),
            ("replaces-stranger", "resume"),
            ("replaces-itself", "resume"),
            ("link", "resume, link Follow"),
            ("link stored", "resume, replay old, link Follow"),
            ("link-by-title", "resume, link Offer"),
            ("link-by-file", "resume, link Offer"),
            ("link-elsewhere", "resume, link OtherGame"),
            ("link export", "resume, export Go"),
            ("link export first fetched", "resume, export Stay, link Follow"),
        ] {
            assert_eq!(described(plan(&facts(given))), expected, "{given}");
        }
    }
}
