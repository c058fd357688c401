//! Files that are not UTF-8: what is read, and that an edit keeps their encoding and their other bytes.

use encoding_rs::{BIG5, GB18030, KOI8_R, SHIFT_JIS, UTF_8, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use mesh_core::{
    Change, Side, World,
    formats::{self, Encoding, ReadOptions},
    store::{self, Destination},
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{property::for_any, scratch::*};

/// Two rooms, the first with this title and description.
fn zone(title: &[u8], text: &[u8], target: &str) -> Vec<u8> {
    let rest = format!("\n~\n1 0 0\nD1\n~\n~\n0 -1 {target}\nS\n#101\nB~\n~\n1 0 0\nS\n$~\n");
    [b"#100\n", title, b"~\n", text, rest.as_bytes()].concat()
}

fn title(world: &World) -> String {
    world.nodes().next().unwrap().1.label().into()
}

fn retitle(world: &World, title: &str) -> [Change; 1] {
    let (_, node) = world.nodes().next().unwrap();
    [Change::Field {
        node: node.code().clone(),
        key: "label".into(),
        from: node.fields().get("label"),
        to: Some(title.into()),
    }]
}

fn named(label: &str) -> ReadOptions {
    ReadOptions::default().encoding(label.parse::<Encoding>().unwrap())
}

#[test]
fn the_encoding_is_guessed() {
    let files: [(&[u8], &str); 3] = [
        (include_bytes!("samples/cp1251.wld"), "Таверна"),
        (include_bytes!("samples/cp1252-comma.csv"), "Café"),
        (include_bytes!("samples/cp1252-semicolon.csv"), "Café – Smuggler’s"),
    ];
    for (bytes, expected) in files {
        assert_eq!(title(formats::open(bytes.into()).unwrap().world()), expected);
    }
}

#[test]
fn a_lone_western_word_stays_western() {
    for word in ["Château", "Lunedì", "£5", "naïve", "Þing", "«Rue»", "Ñu", "é", "10°", "São João", "Ærø"]
    {
        let document = formats::open(zone(&WINDOWS_1252.encode(word).0, b"A room.", "101")).unwrap();
        assert_eq!(title(document.world()), word);
    }
}

#[test]
fn an_edit_keeps_the_encoding() {
    // The second byte of 功 and of 表 is a backslash, and that of 才 and of ミ a tilde.
    let cases = [
        (WINDOWS_1251, "Таверна", "Тут шумно и пахнет элем.", "Двор"),
        (KOI8_R, "Таверна", "Тут шумно и пахнет элем.", "Двор"),
        (BIG5, "練功房的秀才", "這是一間很小的房間，東邊有一扇門。", "客棧"),
        (SHIFT_JIS, "表のゴミ", "ここは小さな宿屋です。", "宿屋"),
    ];
    for (encoding, old, text, new) in cases {
        let file = |title, target| zone(&encoding.encode(title).0, &encoding.encode(text).0, target);
        let document = formats::open(file(old, "101")).unwrap();
        assert_eq!(title(document.world()), old);
        let changes =
            [&retitle(document.world(), new)[..], &[link(document.world(), "100", Side::E, Some("7"))]]
                .concat();
        assert_eq!(
            document.patch(&changes).unwrap().apply(document.source()),
            file(new, "7"),
            "{encoding:?}"
        );
    }
}

#[test]
fn bytes_that_are_no_text_stay_as_they_are() {
    let encodings = select(vec![UTF_8, GB18030, BIG5, SHIFT_JIS, WINDOWS_1251]);
    for_any(500, (encodings, vec(prop_oneof![0x80..=0xffu8, b'0'..=b'9'], 1..12)), |(encoding, noise)| {
        let file = |target| zone(b"A", &noise, target);
        let document = formats::open_with(file("101"), &named(encoding.name())).unwrap();
        let is_damaged = encoding.decode_without_bom_handling(&file("101")).1;
        assert_eq!(document.warnings().iter().map(|warning| warning.line).next(), is_damaged.then_some(3));
        let patch = document.patch(&[link(document.world(), "100", Side::E, Some("7"))]).unwrap();
        assert_eq!(patch.apply(document.source()), file("7"));
    });
    let unpaired = |target: &str| {
        let units = "\u{feff}id,name,north\n1,".encode_utf16().chain([0xd800]);
        let rest = format!(",\n2,B,{target}");
        Vec::from_iter(units.chain(rest.encode_utf16()).flat_map(u16::to_le_bytes))
    };
    let document = formats::open(unpaired("1")).unwrap();
    assert_eq!(document.encoding().name(), UTF_16LE.name());
    let patch = document.patch(&[link(document.world(), "2", Side::N, Some("7"))]).unwrap();
    assert_eq!(patch.apply(document.source()), unpaired("7"));
    // A row is written whole, which would lose the half pair.
    assert!(document.patch(&[link(document.world(), "1", Side::N, Some("2"))]).is_err());
}

#[test]
fn a_named_encoding_overrules_the_guess_and_undo_needs_none() {
    let scratch = Scratch::with("1.wld", zone(b"Inn", b"", "101"));
    let edit = store::begin_with(&scratch.path, Destination::InPlace, &named("koi8-r")).unwrap();
    let changes = retitle(edit.world(), "Я");
    edit.commit_as("set", &changes).unwrap();
    assert_eq!(std::fs::read(&scratch.path).unwrap(), zone(b"\xf1", b"", "101"));
    for (label, expected) in [("koi8-r", "Я"), ("latin1", "ñ")] {
        assert_eq!(title(store::open_with(&scratch.path, &named(label)).unwrap().world()), expected);
    }
    store::undo(&scratch.path).unwrap();
    assert_eq!(title(&scratch.world()), "Inn");
    assert!(["ebcdic", "iso-2022-jp", "iso-2022-kr"].iter().all(|label| label.parse::<Encoding>().is_err()));
}

#[test]
fn a_character_that_the_encoding_lacks_is_refused_by_name() {
    let document = formats::open(include_bytes!("samples/cp1252-comma.csv").into()).unwrap();
    let error = document.patch(&retitle(document.world(), "Яма")).unwrap_err();
    assert!(error.to_string().contains("windows-1252, which has no Я"), "{error}");
}
