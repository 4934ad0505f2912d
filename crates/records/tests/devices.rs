//! Seeded series of edits, tabs, backups and restores on three devices. What must survive is worked
//! out from each edit's ancestors, with no clock.

use std::collections::BTreeSet;

use protocol::SplitMix;
use records::{Clock, Stamp, merge};

const DEVICES: usize = 3;
const TABS: usize = 2 * DEVICES;

/// The numbers of some edits.
type Edits = BTreeSet<usize>;

#[derive(Default)]
struct Tab {
    seen: Vec<usize>,
    /// The edit that this tab made last, and the name that it wrote under.
    own: Option<(usize, String)>,
}

#[derive(Default)]
struct World {
    stamps: Vec<Stamp>,
    ancestors: Vec<Edits>,
    devices: [Vec<usize>; DEVICES],
    /// Every edit that each device has ever been given.
    met: [Edits; DEVICES],
    tabs: [Tab; TABS],
    backups: Vec<(Vec<usize>, Edits)>,
}

impl World {
    fn merged(&self, sets: &[&[usize]]) -> Vec<usize> {
        let edits = sets.concat();
        let stamps: Vec<_> = edits.iter().map(|&it| self.stamps[it].clone()).collect();
        merge(&stamps).into_iter().map(|it| edits[it]).collect()
    }

    /// Writes as the shell does: without reading, a tab adds its version and deletes those it has
    /// seen.
    fn edit(&mut self, tab: usize, time: u64) {
        let (edit, Tab { seen, own }) = (self.stamps.len(), std::mem::take(&mut self.tabs[tab]));
        let writer = own.filter(|it| seen.contains(&it.0)).map_or(format!("w{edit}"), |it| it.1);
        let clocks: Vec<_> = seen.iter().map(|&it| self.stamps[it].clock.clone()).collect();
        let clock = Clock::after(&clocks, &writer, 0);
        self.stamps.push(Stamp { clock, time, digest: edit.to_string() });
        let line = seen.iter().flat_map(|&it| self.ancestors[it].iter().copied().chain([it]));
        self.ancestors.push(line.collect());
        let stored = &mut self.devices[tab % DEVICES];
        stored.retain(|it| !seen.contains(it));
        stored.push(edit);
        self.met[tab % DEVICES].insert(edit);
        self.tabs[tab] = Tab { seen: vec![edit], own: Some((edit, writer)) };
    }

    fn back_up(&mut self, device: usize) -> usize {
        self.backups.push((self.merged(&[&self.devices[device]]), self.met[device].clone()));
        self.backups.len() - 1
    }

    fn restore(&mut self, device: usize, backup: usize) {
        let (versions, met) = &self.backups[backup];
        self.devices[device] = self.merged(&[&self.devices[device], versions]);
        self.met[device].extend(met);
    }

    fn assert_nothing_is_lost(&self, device: usize, seed: u64) {
        let met = &self.met[device];
        let is_replaced = |edit| met.iter().any(|&it| self.ancestors[it].contains(edit));
        let expected: Edits = met.iter().filter(|it| !is_replaced(it)).copied().collect();
        let shown = self.merged(&[&self.devices[device]]);
        assert_eq!(shown.len(), expected.len(), "seed {seed}");
        assert_eq!(Edits::from_iter(shown), expected, "seed {seed}");
    }
}

fn played(seed: u64) -> World {
    let (mut random, mut world) = (SplitMix(seed), World::default());
    let mut below = |limit: usize| (random.next_u64() % limit as u64) as usize;
    for _ in 0..60 {
        let tab = below(TABS);
        let device = tab % DEVICES;
        match below(8) {
            // The devices' clocks are wrong, and often agree.
            0..3 => world.edit(tab, below(5) as u64),
            3..5 => world.tabs[tab].seen = world.merged(&[&world.devices[device]]),
            5 => _ = world.back_up(device),
            _ if world.backups.is_empty() => world.tabs[tab] = Tab::default(),
            _ => world.restore(device, below(world.backups.len())),
        }
        world.assert_nothing_is_lost(device, seed);
    }
    world
}

#[test]
fn devices_converge_lose_no_version_and_change_no_more() {
    let mut rivalries = 0;
    for seed in 0..500 {
        let mut world = played(seed);
        let backups = [0, 1, 2].map(|device| world.back_up(device));
        for device in 0..DEVICES {
            (0..DEVICES).for_each(|it| world.restore(device, backups[(device + it) % DEVICES]));
            world.assert_nothing_is_lost(device, seed);
        }
        let settled = world.devices[0].clone();
        rivalries += usize::from(settled.len() > 1);
        for device in 0..DEVICES {
            assert_eq!(world.devices[device], settled, "seed {seed}");
            (0..world.backups.len()).for_each(|backup| world.restore(device, backup));
            assert_eq!(world.devices[device], settled, "seed {seed}, repeated");
        }
    }
    assert!(rivalries > 100, "only {rivalries} series ended with versions that were made apart");
}

#[test]
fn the_merge_is_commutative_associative_and_idempotent() {
    for seed in 0..500 {
        let world = played(seed);
        let ([a, b, c], both) = (&world.devices, |x: &[_], y: &[_]| world.merged(&[x, y]));
        assert_eq!(both(a, b), both(b, a), "seed {seed}");
        assert_eq!(both(&both(a, b), c), both(a, &both(b, c)), "seed {seed}");
        assert_eq!(both(a, a), world.merged(&[a]), "seed {seed}");
    }
}

#[test]
fn each_edit_has_an_id_of_its_own() {
    for seed in 0..100 {
        let stamps = played(seed).stamps;
        let ids: BTreeSet<_> = stamps.iter().map(|it| it.clock.id()).collect();
        assert_eq!(ids.len(), stamps.len(), "seed {seed}");
    }
}
