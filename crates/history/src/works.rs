//! Which releases are one work: a game through all its builds. Nothing stored names a work, so two
//! devices that met its builds in another order still agree.

use std::collections::HashMap;

use crate::identity::Build;

/// Sorts releases into works. Each build comes with the `info.id` of its release. `links` join
/// releases that only the reader's own acts have shown to be one game.
pub fn works<'a>(
    builds: &'a [(String, Build)],
    links: &'a [(String, String)],
) -> Vec<Vec<&'a str>> {
    let marks = builds.iter().flat_map(|(id, build)| build.marks().map(move |it| (it, id)));
    let ends = links.iter().flat_map(|(one, other)| [one, other].map(|it| (one.clone(), it)));
    let own = builds.iter().map(|it| &it.0).chain(links.iter().map(|it| &it.1));
    let mut works: Vec<Vec<&str>> = Vec::new();
    // The place in `works` of each release, and the first release with each mark.
    let (mut places, mut holders) = (HashMap::new(), HashMap::new());
    for (mark, id) in own.map(|id| (id.clone(), id)).chain(ends).chain(marks) {
        let from = *places.entry(id.as_str()).or_insert_with(|| {
            works.push(vec![id]);
            works.len() - 1
        });
        let to = places[holders.entry(mark).or_insert(id).as_str()];
        if from != to {
            let moved = std::mem::take(&mut works[from]);
            places.extend(moved.iter().map(|&it| (it, to)));
            works[to].extend(moved);
        }
    }
    works.retain(|it| !it.is_empty());
    works
}

#[test]
fn releases_are_one_work_by_a_shared_mark_or_a_link_in_any_order() {
    let build = |id: &str, title: &str, stem: &str, ifid: &str, address: &str| {
        let some = |it: &str| (!it.is_empty()).then(|| it.to_owned());
        let build = Build {
            byline: None,
            key: id.into(),
            title: some(title).unwrap_or(stem.into()),
            has_own_title: !title.is_empty(),
            file_stem: stem.into(),
            ifid: some(ifid),
            address: some(address),
            former_title: None,
        };
        (id.to_owned(), build)
    };
    let mut builds = [
        build("a", "Well", "well", "1", ""),
        build("b", "The Well", "w", "1", "/w"),
        build("c", "The Well", "w", "", "/w"),
        build("d", "The Well", "w", "", "/elsewhere"),
        build("e", "Moon", "moon", "", ""),
        build("f", "Moon", "moon", "", ""),
        build("g", "Moon", "other", "", ""),
        build("h", "", "story", "", ""),
        build("i", "", "story", "", ""),
        build("j", "Cove", "w", "", "/w"),
        build("adventure-1", "Castle", "adventure", "", ""),
        build("adventure-2", "Castle", "adventure", "", ""),
    ];
    let links = [("k", "i"), ("k", "l"), ("m", "l")].map(|(one, other)| (one.into(), other.into()));
    for _ in 0..builds.len() {
        builds.rotate_left(5);
        let mut found = works(&builds, &links);
        found.iter_mut().for_each(|it| it.sort_unstable());
        let mut found: Vec<_> = found.iter().map(|it| it.concat()).collect();
        found.sort();
        assert_eq!(found, ["abc", "adventure-1", "adventure-2", "d", "ef", "g", "h", "iklm", "j"]);
    }
}
