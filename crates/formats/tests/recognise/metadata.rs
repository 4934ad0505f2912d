//! IFIDs and iFiction records (Treaty of Babel).

use formats::blorb::Blorb;

use crate::files::{STORY, blorb};

const IFID: &str = "1974A053-7DB0-4103-93A1-767C1382C0B7";

#[test]
fn a_story_states_its_ifid_between_slashes() {
    let stating = |text: &str| formats::ifid_in(&[STORY, text.as_bytes()].concat());
    assert_eq!(stating(&format!("UUID://{}//", IFID.to_lowercase())).as_deref(), Some(IFID));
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
