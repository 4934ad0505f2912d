//! Every tier does as the plain interpreter does.

use protocol::{Input, Machine, Regions, Runtime, Snapshots, SplitMix, State};

use super::assembler::{MEMORY_END, STACK, assemble, with};
use super::program;
use crate::Tier;
use crate::testing::{OBJECTS, Outcome, compare, entries, generate, load, run};

/// The outcome that the tiers agree on. The story must have entered compiled code.
fn agreed(story: &[u8]) -> Outcome {
    let before = entries();
    let outcome = compare(story).unwrap().unwrap();
    assert!(entries() > before);
    outcome
}

#[test]
fn generated_programs() {
    let (mut ended, mut faults, before) = (0, 0, entries());
    for seed in 0..400 {
        let mut random = SplitMix(seed);
        let choices: Vec<_> = (0..3000).map(|_| random.next_u64() as u8).collect();
        let source = generate(&choices);
        let outcome = std::panic::catch_unwind(|| compare(&assemble(&source)).unwrap());
        match outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{source}")).map(|it| it.fault) {
            Some(None) => ended += 1,
            Some(Some(_)) => faults += 1,
            None => {}
        }
    }
    assert!(ended > 150 && faults > 30 && entries() - before > 10_000, "{ended} {faults}");
}

#[test]
fn a_story_turn_by_turn() {
    let story = include_bytes!("../../../../tests/stories/cellar/story.ulx");
    let mut machines = [Tier::Plain, Tier::Fast, Tier::Eager].map(|it| load(story, it).unwrap());
    let before = entries();
    for text in ["x lamp", "take all", "push die", "undo", "n", "xyzzy", "restart", "y", "i", ""] {
        let [plain, others @ ..] = machines.each_mut().map(|it| run(it, 5000, 10_000).unwrap());
        assert!(plain.text.len() > 10 && others.iter().all(|it| *it == plain), "before {text}");
        let line = || Input::Line { text: text.into(), terminator: None };
        machines.iter_mut().for_each(|it| it.input(None, line()).unwrap());
    }
    assert!(entries() > before, "no compiled code ran");
}

#[test]
fn each_access_is_checked_to_the_byte() {
    for (name, size) in [("", 4), ("s", 2), ("b", 1)] {
        for (start, growth) in [("ram+1fe0", ""), ("ram+20e0", "setmemsize ram+2100 -> _;")] {
            for access in [format!("aload{name} l0 #0 -> _"), format!("astore{name} l0 #0 #1")] {
                let code = format!(
                    "{growth} copy {start} -> l0; again: {access}; add l1 #1 -> l1; copy l1 -> [ram+4]; add l0 #1 -> l0; jump ?again"
                );
                let mut machine = load(&program(&code), Tier::Eager).unwrap();
                assert!(
                    run(&mut machine, 1000, 100).unwrap().fault == agreed(&program(&code)).fault
                );
                assert_eq!(
                    machine.memory.word(machine.memory.ram_start() + 4).ok(),
                    Some(0x21 - size)
                );
            }
        }
        let down = format!(
            "copy ram+20 -> l0; again: astore{name} l0 #0 #1; sub l0 #1 -> l0; jump ?again"
        );
        assert!(agreed(&program(&down)).fault.unwrap().contains("ff"));
    }
}

#[test]
fn a_story_with_no_writable_memory_cannot_write() {
    let story =
        assemble("function main 1; again: add l0 #1 -> l0; jlt l0 #99 ?again; astore ram l0 l0");
    let ram_start = u32::from_be_bytes(*story[8..].first_chunk().unwrap());
    assert!(compare(&with(story, MEMORY_END, ram_start)).unwrap().unwrap().fault.is_some());
}

#[test]
fn the_stack_overflows_at_the_same_call() {
    let story = program(
        "callfi f #0 -> _; function f 2; copy l0 -> [ram+4]; copy #7 -> sp; add l0 #1 -> sp; callfi f sp -> _",
    );
    for size in [0x100, 0x1000, 0x1_0000] {
        assert!(agreed(&with(story.clone(), STACK, size)).fault.unwrap().contains("stack"));
    }
}

#[test]
fn code_in_writable_memory_may_change() {
    // A function that returns its one-byte constant, which is counted up.
    let code = "copy #c1000031 -> [ram+10]; copyb #1 -> [ram+14]; again: callf ram+10 -> sp; \
        add l1 sp -> l1; add l0 #1 -> l0; astoreb ram+15 #0 l0; jlt l0 #64 ?again; streamnum l1; quit";
    assert_eq!(agreed(&program(code)).text, "4950");
}

#[test]
fn a_throw_and_an_undo_cross_compiled_calls() {
    let code = "again: catch l1 ?try; streamnum l1; add l0 #1 -> l0; jlt l0 #3 ?again; \
        callf mark -> l2; streamnum l2; jnz l2 ?end; restoreundo -> _; end: quit; \
        try: callfii f l1 #9 -> _; \
        function f 2; jz l1 ?out; sub l1 #1 -> sp; callfii f l0 sp -> _; out: throw #5 l0; \
        function mark 0; copy #2 -> sp; saveundo -> sp; mul sp sp -> sp; return sp";
    assert_eq!(agreed(&program(code)).text, "5550-2");
}

#[test]
fn a_loop_sees_a_property_change_however_it_is_written() {
    // The property is at `ram+244`, and starts as 43. It is 1 from the 11th lap of 16.
    for change in [
        "copy #1 -> [ram+244]",
        "copy ram+244 -> l3; astore l3 #0 #1",
        "mcopy #4 ram+10 ram+244",
        "callf small -> _",
        "copy small -> l3; callf l3 -> _",
        // Another object, which has only the default.
        "copy ram+180 -> l2",
    ] {
        let code = format!(
            "{OBJECTS}; accelfunc #6 read; copy #1 -> [ram+10]; copy #1 -> [ram+31c]; copy ram+140 -> [ram+8]; \
            callf small -> _; copy #2b -> [ram+244]; copy ram+140 -> l2; \
            again: callfii read l2 #7 -> sp; add l1 sp -> l1; add l0 #1 -> l0; jne l0 #a ?same; {change}; \
            same: jlt l0 #10 ?again; streamnum l1; quit; \
            function small 0; copy #1 -> [ram+244]; return #0; function read 0; return #0"
        );
        assert_eq!(agreed(&program(&code)).text, (10 * 43 + 6).to_string(), "{change}");
    }
}

#[test]
fn the_budget_ends_every_kind_of_endless_loop() {
    for code in [
        "again: jump ?again",
        "again: callf f -> _; jump ?again; function f 0; return #1",
        "callfi f #40 -> _; function f 1; jz l0 ?rtrue; sub l0 #1 -> l0; callfi f l0 -> _; callfi f l0 -> _; return #1",
        "again: mzero #1000 ram+10; linearsearch #1 #1 ram+10 #1 #1000 #0 #0 -> _; jump ?again",
    ] {
        let (mut machine, before) = (load(&program(code), Tier::Eager).unwrap(), entries());
        assert!(run(&mut machine, 20_000, 10).is_none() && entries() > before, "{code}");
        // The story may be left in mid-run, and taken up by another tier.
        let mut plain = load(&program(code), Tier::Plain).unwrap();
        plain.restore(&machine.snapshot()).unwrap();
        assert!(plain.step(1000).unwrap().state == State::Busy);
    }
}

#[test]
fn a_draft_is_replaced_when_the_story_takes_a_new_path() {
    let code = "warm: callfi f #0 -> _; add l0 #1 -> l0; jlt l0 #20 ?warm; \
        idle: add l1 #1 -> l1; jlt l1 #80000 ?idle; \
        hot: callfi f l2 -> sp; add l3 sp -> l3; add l2 #1 -> l2; jlt l2 #40000 ?hot; streamnum l3; quit; \
        function f 1; jnz l0 ?other; return #0; other: bitand l0 #1 -> sp; return sp";
    let (mut machine, before) = (load(&program(code), Tier::Compiled).unwrap(), entries());
    assert_eq!(run(&mut machine, 100_000, 1000).unwrap().text, "131072");
    assert!((20..0x4000).contains(&(entries() - before)), "{}", entries() - before);
}

#[test]
fn a_host_that_refuses_modules_gets_the_interpreter() {
    struct Refusing;
    impl Runtime for Refusing {
        fn addresses(&mut self, _: Regions) -> [u32; 3] {
            [1 << 20; 3]
        }
        fn install(&mut self, _: &[u8], _: u32) -> bool {
            false
        }
        fn enter(&mut self, _: Regions, _: u32, _: u32) {
            panic!("there is nothing to enter");
        }
    }
    let code = "again: callf f -> sp; add l0 sp -> l0; jlt l0 #99 ?again; streamnum l0; quit; function f 0; return #1";
    let mut machine = load(&program(code), Tier::Eager).unwrap();
    machine.compiler = Some(crate::compiler::Compiler::new(|| Box::new(Refusing), true).into());
    assert_eq!(run(&mut machine, 1000, 100).unwrap().text, "153");
    assert!(machine.compiler.is_none());
}
