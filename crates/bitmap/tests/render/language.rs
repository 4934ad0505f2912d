//! Script text, values and instructions.

use protocol::{ErrorCode, Input};

use crate::picture::{Pixel, render};

/// Whether `code` leaves text that reads as `expected` on top of the stack. It is fetched as the
/// name of the only image. `;` parts the lines.
fn leaves(code: &str, expected: &str) -> bool {
    const WHITE: Pixel = [255; 4];
    let script = format!(
        "{code}; FORMAT 1 \"%s\"; DEFINE_BITMAP out 1 1; FETCH_BITMAP_INTO out; RETURN_BITMAP out"
    );
    let lit = Input::Status { id: "lit".into(), on: true };
    render(&script.replace(';', "\n"), &[(expected, &[WHITE])], &[lit]).unwrap().pixels == [WHITE]
}

#[test]
fn instructions_leave_what_the_table_says() {
    assert!(!leaves(r#"STORE "a""#, "b"));
    for (code, expected) in [
        ("GET_VM_VERSION", "1"),
        ("status lit # in any letter case", "true"),
        ("STATUS LIT", "false"),
        ("DUP", "false"),
        (r#"STORE "a"; STORE "b"; DROP"#, "a"),
        (r#"STORE "a"; STORE "b"; SWAP"#, "a"),
        ("STATUS lit; STATUS dark; AND", "false"),
        ("STATUS lit; STATUS dark; OR", "true"),
        ("STATUS lit; STATUS lit; XOR", "false"),
        (r#"STORE "10"; STORE "9"; LESS"#, "true"),
        (r#"STORE "10"; STORE "9"; MORE"#, "false"),
        (r#"STORE "a"; STORE "b"; EQUAL"#, "true"),
        (r#"STATUS lit; SELECT "on" "off""#, "on"),
        (r#"STORE "a"; STORE "b"; FORMAT 2 "%s%%%s""#, "b%a"),
        (r#"STORE "a"; STATUS lit; SKIP_TRUE; STORE "b""#, "a"),
        (r#"STORE "a"; STATUS dark; JMP_FALSE end; STORE "b"; end:"#, "a"),
        (r#"JMP main; f: ARGUMENT 1; RETURN; main: STORE "a"; STORE "b"; CALL f 2"#, "a"),
        ("JMP main; f: RETURN; main: CALL f 0", "0"),
    ] {
        assert!(leaves(code, expected), "{code}");
    }
}

#[test]
fn text_is_true_if_it_says_so_or_is_a_number_but_0() {
    let all = [("yes", "TRUE 1 -2.5 .5 5. 1e3 25E-1"), ("no", "0 -0.0 0e9 yes inf NaN 1e 1,5 .")];
    for (expected, texts) in all {
        for text in texts.split(' ') {
            assert!(leaves(&format!(r#"STORE "{text}"; SELECT "yes" "no""#), expected), "{text}");
        }
    }
}

#[test]
fn a_mistake_is_refused_with_its_place() {
    for (line, column, says) in [
        ("  BLEND_BITMPA a INTO b", 3, "perhaps BLEND_BITMAP"),
        ("STORE \"open", 7, "no closing quote"),
        ("STORE “a”", 7, "straight double quotes"),
        ("DEFINE_BITMAP a 8193 1", 17, "from 1 to 8192"),
        ("BLEND_BITMAP a ONTO b", 16, "expected INTO"),
        ("COLORIZE_BITMAP a 0 101 50 20", 21, "a saturation"),
        ("COLORIZE_BITMAP a 0 100 50 inf", 28, "a tolerance"),
        ("FORMAT 1 \"%s%s\"", 10, "FORMAT takes 1"),
        ("DROP 1", 6, "the end of the line"),
        ("start:", 1, "already defined"),
    ] {
        let error = render(&format!("start:\r\n{line}"), &[], &[]).unwrap_err();
        let place = (error.code, error.line, error.column);
        assert_eq!(place, (ErrorCode::Syntax, Some(2), Some(column)), "{error}");
        assert!(error.message.contains(says), "{error}");
    }
}

#[test]
fn a_fault_names_its_line() {
    for line in
        ["RETURN", "ARGUMENT 0", "RETURN_BITMAP b", "FETCH_BITMAP_INTO a", "x: JMP x", "DUP"]
    {
        let error = render(&format!("DEFINE_BITMAP a 1 1\n{line}"), &[], &[]).unwrap_err();
        assert_eq!((error.code, error.line), (ErrorCode::Fault, Some(2)), "{line}");
    }
}

#[test]
fn an_unknown_image_is_a_warning_and_leaves_the_bitmap_clear() {
    let script = "DEFINE_BITMAP a 2 1\nSTORE \"ghost\"\nFETCH_BITMAP_INTO a\nRETURN_BITMAP a";
    let picture = render(script, &[], &[]).unwrap();
    assert_eq!((picture.pixels, picture.warnings), (vec![[0; 4]; 2], vec![3]));
}
