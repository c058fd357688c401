//! Reading the version, the rules and the quests.

use super::{
    FORMAT_VERSION,
    flaw::{Flaw, Scan},
    scan::Scanner,
};
use crate::{ExitRule, Fields, Quest, Rules, Waiver, formats::Cause, limits};

pub(super) fn version(scanner: &mut Scanner<'_>) -> Scan<()> {
    let start = scanner.at;
    if scanner.literal("null") {
        return Ok(());
    }
    match scanner.whole(1..=i32::MAX)? {
        ..=FORMAT_VERSION => Ok(()),
        newer => Err(Flaw::new(start, Cause::NewerVersion(newer))),
    }
}

/// A rule that is null keeps its default, and a key that is no rule is the game's.
pub(super) fn rules(scanner: &mut Scanner<'_>) -> Scan<Rules> {
    let mut rules = Rules::default();
    scanner.object(r#"rules such as {"maxGap": 4}"#, |scanner, key| {
        match key.text()?.as_ref() {
            _ if scanner.literal("null") => {}
            "exits" => rules.exits = exits(scanner)?,
            "maxGap" => rules.max_gap = scanner.whole(1..=limits::MAX_GAP as i32)?.unsigned_abs(),
            "pinSlack" => rules.pin_slack = scanner.whole(0..=limits::MAX_COORDINATE)?.unsigned_abs(),
            "size" => rules.size = Some(scanner.whole(1..=limits::MAX_COORDINATE)?.unsigned_abs()),
            "entries" => scanner.list("a list of codes", |scanner| {
                rules.entries.extend(scanner.code()?.map(|code| code.as_ref().into()));
                Ok(())
            })?,
            "portals" => scanner.list("a list of field names", |scanner| {
                rules.portals.push(scanner.string("a field name")?.text()?.into_owned());
                Ok(())
            })?,
            "oneWay" => rules.one_way = if_ours(scanner)?,
            "directions" => rules.directions = if_ours(scanner)?,
            "zoneField" => rules.zone_field = if_ours(scanner)?,
            _ => _ = scanner.value()?,
        }
        Ok(())
    })?;
    Ok(rules)
}

/// A world may be older than a key of ours, so a value of any other shape is the game's.
pub(super) fn if_ours<T: serde::de::DeserializeOwned + Default>(scanner: &mut Scanner<'_>) -> Scan<T> {
    let start = scanner.at;
    scanner.value()?;
    Ok(serde_json::from_str(&scanner.text[start..scanner.at]).unwrap_or_default())
}

fn exits(scanner: &mut Scanner<'_>) -> Scan<ExitRule> {
    const EXPECTED: &str = r#""probe" or "declared""#;
    let word = scanner.string(EXPECTED)?;
    word.text()?.parse().map_err(|_| Flaw::unexpected(scanner.text, word.start, EXPECTED))
}

pub(super) fn waivers(scanner: &mut Scanner<'_>) -> Scan<Vec<Waiver>> {
    let mut waivers = Vec::new();
    scanner.list("a list of waivers", |scanner| {
        scanner.peek();
        let (start, mut waiver) = (scanner.at, Waiver::default());
        scanner.object(r#"a waiver such as {"node": "PIT", "reason": "a trap"}"#, |scanner, key| {
            match key.text()?.as_ref() {
                _ if scanner.literal("null") => {}
                "node" => waiver.node = scanner.code()?.unwrap_or_default().as_ref().into(),
                "target" => waiver.target = scanner.code()?.map(|code| code.as_ref().into()),
                "side" => waiver.side = Some(scanner.string("an exit such as N")?.text()?.into()),
                "kind" => waiver.kind = Some(scanner.string("a kind of suspect")?.text()?.into()),
                "reason" => waiver.reason = scanner.string("a reason")?.text()?.into(),
                _ => _ = scanner.value()?,
            }
            Ok(())
        })?;
        match [("node", waiver.node.as_str()), ("reason", &waiver.reason)]
            .iter()
            .find(|(_, text)| text.is_empty())
        {
            Some((key, _)) => return Err(Flaw::new(start, Cause::Missing(key))),
            None => waivers.push(waiver),
        }
        Ok(())
    })?;
    Ok(waivers)
}

pub(super) fn quests(scanner: &mut Scanner<'_>) -> Scan<Vec<Quest>> {
    let mut quests = Vec::new();
    scanner.object("an object that gives a quest for each id", |scanner, key| {
        let start = scanner.at;
        scanner.object(r#"a quest such as {"activateNode": "INN"}"#, |scanner, key| {
            key.text().and_then(|_| scanner.value()).map(drop)
        })?;
        quests.push(Quest::new(
            key.text()?,
            Fields::from_members(scanner.text[start + 1..scanner.at - 1].trim()),
        ));
        Ok(())
    })?;
    Ok(quests)
}
