//! IFIDs and iFiction records (Treaty of Babel).

use formats::blorb::Blorb;

use crate::files::{STORY, blorb};

const IFID: &str = "1974A053-7DB0-4103-93A1-767C1382C0B7";

#[test]
fn a_story_states_its_ifid_between_slashes() {
    let stating = |text: &str| formats::ifid_in(&[STORY, text.as_bytes()].concat());
    assert_eq!(stating(&format!("UUID://{}//", IFID.to_lowercase())).as_deref(), Some(IFID));
    for (length, is_ifid) in [(7, false), (8, true), (63, true), (64, false)] {
        assert_eq!(stating(&format!("UUID://{}//", "Z".repeat(length))).is_some(), is_ifid);
    }
    assert_eq!(stating(""), None);
    assert_eq!(stating(&format!("UUID://{IFID}")), None);
    assert_eq!(stating(&format!("UUID://{}//", IFID.replace('A', "?"))), None);
}

#[test]
fn a_blorb_describes_its_story() {
    let record = format!(
        "<?xml version='1.0'?><ifindex version='1.0'><story>
          <identification><ifid> {} </ifid><format>zcode</format></identification>
          <bibliographic>
            <title>Salt &amp;\n Pepper</title><author><![CDATA[A <B>]]></author>
            <language>fr</language>
          </bibliographic>
        </story></ifindex>",
        IFID.to_lowercase()
    );
    let info = Blorb::parse(&blorb(b"ZCOD", STORY, &record)).unwrap().info();
    assert_eq!(info.title, "Salt & Pepper");
    let fields = [&info.author, &info.language, &info.ifid].map(Option::as_deref);
    assert_eq!(fields, [Some("A <B>"), Some("fr"), Some(IFID)]);
}

#[test]
fn a_broken_record_does_not_spoil_the_story() {
    let file = blorb(b"ZCOD", STORY, "<ifindex><ifid></ifid><bibliographic><title>Cut");
    let blorb = Blorb::parse(&file).unwrap();
    assert_eq!((blorb.info(), blorb.story()), (Default::default(), Ok(Some(STORY))));
}

#[test]
fn a_bare_ampersand_is_text_and_a_description_keeps_its_paragraphs() {
    let record = "<ifindex><story><bibliographic><title>Salt & Pepper</title>
        <description>One\n two.<br/>Three.</description></bibliographic></story></ifindex>";
    let info = Blorb::parse(&blorb(b"ZCOD", STORY, record)).unwrap().info();
    assert_eq!(
        (&*info.title, info.blurb.as_deref()),
        ("Salt & Pepper", Some("One two.\n\nThree."))
    );
}

#[test]
fn a_blorb_may_lack_its_last_pad_byte_but_no_more() {
    let file = blorb(b"ZCOD", STORY, "odd");
    assert_eq!(Blorb::parse(&file[..file.len() - 1]).unwrap().story(), Ok(Some(STORY)));
    assert!(Blorb::parse(&file[..file.len() - 2]).is_err());
}

#[test]
fn an_adrift_blorb_whose_index_leads_past_its_end_is_named() {
    let mut file = blorb(b"ADRI", STORY, "");
    file[32..36].copy_from_slice(&u32::MAX.to_be_bytes());
    let message = Blorb::parse(&file).err().unwrap().message.clone();
    assert!(message.contains("ADRIFT") && !message.contains("damaged"), "{message}");
}

#[test]
fn a_picture_is_given_without_the_exif_that_would_turn_it() {
    let jpeg = b"\xff\xd8\xff\xe1\0\x08Exif\0\0\xff\xd9";
    let given = formats::blorb::media(b"JPEG", jpeg).bytes;
    assert!(given.len() == jpeg.len() && !given.windows(4).any(|it| it == b"Exif"));
}
