//! The error codes, which are part of the API.

use formats::Program;
use protocol::ErrorCode;

use crate::files::{PICTURES, PNG, SCRIPT, SOURCE, STORY, blorb, dat_files, file, zip};
use crate::probe::find;

#[test]
fn a_file_that_cannot_be_played_is_named_with_its_code() {
    use ErrorCode::*;
    let archive = zip(&[file("tale.z5", STORY)]);
    let mut bad_index = blorb(b"ZCOD", STORY, "");
    bad_index[35] += 2;
    let cases: [(&[u8], _); 14] = [
        (b"", Empty),
        (&STORY[..STORY.len() / 2], Truncated),
        (&PICTURES[..100], Truncated),
        (&bad_index, Damaged),
        (&blorb(b"ZCOD", &[0; 100], ""), Damaged),
        (&archive[..archive.len() - 30], Damaged),
        (PICTURES, NoStory),
        (&blorb(b"TAD3", b"T3-image", ""), Unsupported),
        (b"%PDF-1.7", Unsupported),
        (PNG, Unsupported),
        (b"Dear diary, there is a room upstairs.", Unsupported),
        (&[0xfe, 0, 0x99, 0], Unrecognised),
        (br#"{ "script": "a.bvm", }"#, Syntax),
        (br#"{ "script": "a.bvm", "version": 99 }"#, Unsupported),
    ];
    for (bytes, code) in cases {
        let error = find(vec![file("dropped", bytes)]).unwrap_err();
        assert_eq!(error.code, code, "{error}");
        assert!(error.message.starts_with("“dropped” "), "{error}");
    }
}

#[test]
fn there_may_be_too_few_files_or_too_many() {
    assert_eq!(find(Vec::new()).unwrap_err().code, ErrorCode::Empty);
    let notes = |count| find(vec![file("note", "Hello."); count]).unwrap_err().code;
    assert_eq!([10_000, 10_001].map(notes), [ErrorCode::Unrecognised, ErrorCode::TooLarge]);
}

#[test]
fn missing_files_are_listed() {
    let descriptor = r#"{ "script": "a.bvm", "images": { "x": "art/x.png", "y": "y.png" } }"#;
    let files = vec![file("a.json", descriptor), file("a.bvm", SCRIPT), file("y.png", PNG)];
    let error = find(files).unwrap_err();
    assert_eq!(
        (error.code, &error.missing[..]),
        (ErrorCode::MissingFiles, &["art/x.png".into()][..])
    );

    let mut files = dat_files(str::to_lowercase);
    files.retain(|file| file.name != "init.dat");
    let error = find(files).unwrap_err();
    assert_eq!(
        (error.code, &error.missing[..]),
        (ErrorCode::MissingFiles, &["init.dat".into()][..])
    );
}

#[test]
fn a_machine_that_refuses_a_program_says_whose_it_is() {
    let source = file("", SOURCE);
    for (program, kind) in [
        (Program::Story { code: STORY, blorb: None }, "story"),
        (Program::Story { code: b"Glul\0\x03", blorb: None }, "glulx"),
        (Program::AdventureSource(&source, &[]), "adventure"),
        (Program::AdventureFiles(Default::default(), &[]), "adventure"),
    ] {
        let error = program.refuse();
        assert_eq!((error.code, error.machine), (ErrorCode::Unsupported, Some(kind)));
    }
}
