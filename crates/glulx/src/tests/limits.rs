//! Each limit, from both sides, and what a story cannot do.

use protocol::{ErrorCode, Machine, State};

use super::assembler::{MEMORY_END, RAM_SIZE, STACK, STACK_SIZE, with};
use super::{advance, glk, load, outcome, program};
use crate::limits;

/// How often `code` leaves something other than 0 in `l1`, before it first leaves 0.
fn successes(code: &str) -> usize {
    let counting = format!(
        "again: {code}; jz l1 ?done; add l0 #1 -> l0; jump ?again; done: streamnum l0; quit"
    );
    outcome(&counting).parse().unwrap()
}

#[test]
fn a_header_may_ask_for_so_much_and_no_more() {
    for (field, limit) in [(MEMORY_END, limits::MEMORY), (STACK, limits::STACK)] {
        assert!(load(with(program("quit"), field, limit)).is_ok());
        assert_eq!(
            load(with(program("quit"), field, limit + 256)).err().unwrap().code,
            ErrorCode::TooLarge
        );
    }
}

#[test]
fn memory_grows_to_its_limit() {
    let resize = |size: u32| outcome(&format!("setmemsize #{size:x} -> sp; streamnum sp; quit"));
    assert_eq!([limits::MEMORY, limits::MEMORY + 256].map(resize), ["0", "1"]);
    assert_eq!(successes("malloc #100000 -> l1"), 127);
    assert_eq!(successes("malloc #ffffffff -> l1"), 0);
}

#[test]
fn the_heap_has_so_many_blocks() {
    let mut machine =
        load(program("malloc #1 -> sp; streamnum sp; malloc #1 -> sp; streamnum sp; quit"))
            .unwrap();
    let start = machine.memory.size();
    machine.memory.resize(start + 0x2_0000);
    let blocks = (1..limits::HEAP_BLOCKS as u32).map(|it| [start + it, 1]).collect();
    machine.heap = crate::heap::Heap::new(start, blocks, start, start + 0x2_0000).unwrap();
    assert_eq!(advance(&mut machine).unwrap(), format!("{start}0"));
}

#[test]
fn glk_makes_so_many_of_each_object() {
    use crate::dispatch::selectors::*;
    let window = glk(WINDOW_OPEN, &["[ram]", "#22", "#32", "#4", "#0"]);
    assert_eq!(1 + successes(&window), glk::limits::WINDOWS);
    assert_eq!(
        1 + successes(&glk(STREAM_OPEN_MEMORY, &["#0", "#0", "#1", "#0"])),
        glk::limits::STREAMS
    );
    assert_eq!(successes(&glk(FILEREF_CREATE_TEMP, &["#0", "#0"])), glk::limits::FILEREFS);
    assert_eq!(successes(&glk(SCHANNEL_CREATE, &["#0"])), glk::limits::CHANNELS);
}

#[test]
fn glk_takes_so_much_text_at_once_and_so_much_in_files() {
    use crate::dispatch::selectors::*;
    let open =
        [glk(FILEREF_CREATE_TEMP, &["#0", "#0"]), glk(STREAM_OPEN_FILE_UNI, &["l1", "#1", "#0"])]
            .join("; ");
    let written = |length: u32, times: usize| {
        let put = glk(PUT_BUFFER_STREAM, &["l2", "ram", &format!("#{length:x}")]) + "; ";
        let position = glk(STREAM_GET_POSITION, &["l2"]);
        outcome(&format!(
            "setmemsize #500000 -> _; {open}; copy l1 -> l2; {}{position}; streamnum l1; quit",
            put.repeat(times)
        ))
    };
    let (most, file) = (glk::limits::TEXT, (glk::limits::FILE_BYTES / 4).to_string());
    assert_eq!([written(most, 4), written(most, 5)], [file.clone(), file]);
    assert!(written(most + 1, 1).contains("more than 4 million characters"));
}

#[test]
fn undo_has_so_many_levels() {
    let code = "again: saveundo -> l1; jeq l1 #ffffffff ?back; add l0 #1 -> l0; jlt l0 #20 ?again; \
        back: streamchar #2e; restoreundo -> _; quit";
    assert_eq!(outcome(code).len() - 1, limits::UNDO_LEVELS);
}

#[test]
fn the_stack_holds_what_the_header_says() {
    // The frame of `main` has three words and four locals.
    let room = STACK_SIZE / 4 - 7;
    let push = |count: u32| {
        outcome(&format!("again: copy #0 -> sp; add l0 #1 -> l0; jlt l0 #{count:x} ?again; quit"))
    };
    assert_eq!(push(room), "");
    assert!(push(room + 1).starts_with("The story overflowed its stack, at “"));
    assert!(outcome("again: callf main -> _").contains("overflowed its stack"));
}

#[test]
fn memory_ends_where_it_ends() {
    let last = RAM_SIZE - 4;
    assert_eq!(outcome(&format!("copy #7 -> [ram+{last:x}]; streamnum [ram+{last:x}]; quit")), "7");
    for (code, fault) in [
        (format!("copy #7 -> [ram+{:x}]", last + 1), "wrote to"),
        (format!("copy [ram+{:x}] -> _", last + 1), "read from"),
        ("astoreb ram #ffffffff #0".into(), "wrote to"),
        ("aload #fffffffe #0 -> _".into(), "read from fffffffe"),
        ("mcopy #ffffffff ram ram".into(), "read from"),
        ("mzero #ffffffff ram".into(), "wrote to"),
        ("jumpabs #7fffffff".into(), "read from 7fffffff"),
    ] {
        assert!(
            outcome(&code).starts_with(&format!("The story {fault}")),
            "{code}: {}",
            outcome(&code)
        );
    }
}

#[test]
fn other_faults_name_their_cause() {
    for (code, cause) in [
        ("div #1 #0 -> _", "divided by zero"),
        ("copy sp -> _", "took more from its stack"),
        ("callf ram -> _", "no function"),
        ("streamstr main", "no string"),
        ("throw #0 #4", "not on its stack"),
        ("mfree ram", "did not have"),
        ("bytes 7f", "the opcode 7f"),
        ("copy ram+4 -> [ram+4]; linkedsearch #1 #1 ram+4 #8 #0 #0 -> _", "does not end"),
        ("linearsearch #1 #4 ram+4 #0 #ffffffff #0 #0 -> _", "does not end"),
    ] {
        assert!(outcome(code).contains(cause), "{code}: {}", outcome(code));
    }
}

/// The Glulxe in Gargoyle does not stop at these.
#[test]
fn an_overflowing_division_and_a_missing_local_do_not_stop_a_story() {
    for (code, printed) in [
        ("div #80000000 #ffffffff -> sp", "-2147483648"),
        ("mod #80000000 #ffffffff -> sp", "0"),
        ("copy l4 -> _; copy #7 -> sp", "7"),
    ] {
        assert_eq!(outcome(&format!("{code}; streamnum sp; quit")), printed, "{code}");
    }
}

#[test]
fn the_budget_ends_any_loop() {
    // The root of this table is a letter, so its string never ends.
    let endless_string = "copy ram+10 -> [ram+c]; copy #2410000 -> [ram+10]; setstringtbl ram+4; streamstr s; s: bytes e1";
    for code in [
        "again: jump ?again",
        "tailcall f #0; function f 0; tailcall f #0",
        "again: saveundo -> _; jump ?again",
        "restart",
        endless_string,
    ] {
        let mut machine = load(program(code)).unwrap();
        assert_eq!(
            [(); 3].map(|()| machine.step(50_000).unwrap().state),
            [State::Busy, State::Busy, State::Busy],
            "{code}"
        );
    }
}
