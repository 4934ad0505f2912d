//! A mistake in a JSON file is told by its line or its field.

use formats::json::{Document, Field};
use protocol::ErrorCode;

use crate::files::file;
use crate::probe::find;

#[test]
fn a_descriptors_mistake_is_named() {
    for (fields, says) in [
        ("\n\n// A comment", "line 3"),
        (r#""title": 3"#, "“title” must be text"),
        (r#""color": 3"#, "“color” must be text"),
        (r#""statuses": ["lit"]"#, "“statuses” must be an object"),
        (r#""statuses": { "lit": 1 }"#, "“lit” must be true or false"),
        (r#""images": { "lamp": { "file": "a.png", "x": 1.5 } }"#, "“lamp” must be"),
    ] {
        let error =
            find(vec![file("a.json", format!(r#"{{ "script": "a", {fields} }}"#))]).unwrap_err();
        assert!(error.code == ErrorCode::Syntax && error.message.contains(says), "{error}");
    }
}

#[test]
fn fields_are_read_as_people_write_them() {
    let document = Document::parse(r#"{ "sizes": [3, 4.0], "huge": 3e10, "none": null }"#).unwrap();
    let field = |name| document.root().get(name).unwrap();
    assert_eq!(field("sizes").list(Field::integer), Ok(vec![3, 4]));
    assert_eq!(field("huge").integer().unwrap_err().code, ErrorCode::Syntax);
    assert_eq!(["none", "absent"].map(|it| field(it).optional(Field::text)), [Ok(None), Ok(None)]);
    let error = document.root().only(&["sizes", "none"]).err().unwrap();
    assert!(error.message.contains("“huge” is none of sizes, none"), "{error}");
}
