//! Cuts a stream of bytes into events. A client need put nothing between them.

use serde_json::{Deserializer, Value};

/// Far more than any event. An open quotation mark would otherwise swallow all that follows.
const LONGEST: usize = 1 << 20;
const BOM: &[u8] = "\u{feff}".as_bytes();

#[derive(Default)]
pub struct Reader {
    unread: Vec<u8>,
}

impl Reader {
    pub fn add(&mut self, bytes: &[u8]) {
        self.unread.extend_from_slice(bytes);
        if self.unread.starts_with(BOM) {
            self.unread.drain(..BOM.len());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.unread.trim_ascii().is_empty()
    }

    /// The next event, once all of it has come. After a mistake, the rest of that line is dropped.
    pub fn next(&mut self) -> Option<Result<Value, String>> {
        self.unread.drain(..self.unread.len() - self.unread.trim_ascii_start().len());
        if BOM.starts_with(&self.unread) {
            return None;
        }
        let mut values = Deserializer::from_slice(&self.unread).into_iter::<Value>();
        let (length, event) = match values.next()? {
            Ok(event) if event.is_object() => (values.byte_offset(), Ok(event)),
            Ok(_) => (self.end_of_line(1), Err("An event must be a JSON object.".into())),
            Err(error) if !error.is_eof() => {
                (self.end_of_line(error.line()), Err(format!("The event is not JSON: {error}.")))
            }
            Err(_) if self.unread.len() <= LONGEST => return None,
            Err(_) => (self.unread.len(), Err("The event is longer than 1 MiB.".into())),
        };
        self.unread.drain(..length);
        Some(event)
    }

    /// Lines are counted from 1.
    fn end_of_line(&self, line: usize) -> usize {
        self.unread.split_inclusive(|&it| it == b'\n').take(line.max(1)).map(<[u8]>::len).sum()
    }
}

#[test]
fn events_are_found_however_the_stream_is_cut() {
    let stream = "\u{feff}{\"a\":\"é}\"}{\"b\":\r\n2}\n\n";
    for cut in 0..stream.len() {
        let (mut reader, mut events) = (Reader::default(), Vec::new());
        for part in [&stream.as_bytes()[..cut], &stream.as_bytes()[cut..]] {
            reader.add(part);
            events.extend(std::iter::from_fn(|| reader.next()));
        }
        let expected = [serde_json::json!({ "a": "é}" }), serde_json::json!({ "b": 2 })];
        assert_eq!(events, expected.map(Ok), "cut at {cut}");
    }
}
