//! Games, turns and markers as text.

use std::io;

use markers::{
    MapMarker, Mention, RegionKeys,
    store::{GameSummary, TurnRecord, TurnSource},
};

use crate::output::{BAD, Count, FAINT, Out, STRONG};

pub fn summary(game: &GameSummary, out: &mut Out) -> io::Result<()> {
    let [regions, nations, markers] =
        [Count(game.regions, "region"), Count(game.nations, "nation"), Count(game.markers, "marker")];
    out.styled(STRONG, &game.name)?
        .line(format_args!(": turn {}, {regions}, {nations}, {markers}", game.turn))
}

pub fn turn(record: &TurnRecord, keys: &RegionKeys, out: &mut Out) -> io::Result<()> {
    out.styled(STRONG, format_args!("Turn {}", record.turn))?;
    match &record.source {
        TurnSource::Model { name } => out.line(format_args!(", decided by {name}")),
        TurnSource::Scripted => out.line(", scripted"),
        _ => out.line(", by hand"),
    }?;
    if !record.orders.text.is_empty() {
        let from = record.orders.nation.as_ref().map(|nation| format!(" from {nation}")).unwrap_or_default();
        out.line(format_args!("  Orders{from}: {}", record.orders.text))?;
        record.places.iter().try_for_each(|named| out.line(format_args!("  Places: {}", places(named))))?;
    }
    if !record.account.is_empty() {
        out.line(format_args!("  Account: {}", record.account))?;
    }
    for transfer in &record.transfers {
        let [from, to] = [&transfer.from, &transfer.to].map(|nation| owner(nation.as_deref()));
        out.line(format_args!("  {} passes from {from} to {to}", transfer.region_name))?;
    }
    for (sign, markers) in [("  -", &record.removed), ("  +", &record.added)] {
        markers.iter().try_for_each(|each| marker(sign, each, keys, out))?;
    }
    dropped(record, out)?;
    if record.transfers.is_empty() && record.added.is_empty() && record.removed.is_empty() {
        out.line("  The map is unchanged")?;
    }
    Ok(())
}

pub fn dropped(record: &TurnRecord, out: &mut Out) -> io::Result<()> {
    record.dropped.iter().try_for_each(|entry| out.styled(BAD, "  dropped:")?.line(format_args!(" {entry}")))
}

fn places(named: &[Mention]) -> String {
    let each = named.iter().map(|place| match place.words == place.name {
        true => place.to_string(),
        false => format!("{place} for \"{}\"", place.words),
    });
    if named.is_empty() { "none recognised".into() } else { Vec::from_iter(each).join(", ") }
}

pub fn marker(sign: &str, marker: &MapMarker, keys: &RegionKeys, out: &mut Out) -> io::Result<()> {
    let region = keys.get(&marker.region_key).map_or(&marker.region_key, |region| &region.name);
    out.text(sign)?.text(" ")?.styled(FAINT, &marker.id)?;
    let owner = owner(marker.owner_nation_id.as_deref());
    out.line(format_args!("  {:9}  {}, in {region} ({owner})", marker.kind, marker.name))
}

pub fn owner(nation: Option<&str>) -> &str {
    nation.unwrap_or("no owner")
}
