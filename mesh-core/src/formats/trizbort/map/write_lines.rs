//! Bringing the lines of a map to the exits of a world.

use roxmltree::Document;
use rustc_hash::FxHashSet;

use super::{
    create::{Canvas, End},
    line::{self, CAPTIONS, Line},
    xml::{self, Patcher},
};
use crate::{Side, World, formats::ways};

/// Changes and removes lines, and gives the new ones.
pub(super) fn revise(
    patcher: &mut Patcher<'_>,
    document: &Document<'_>,
    old: &World,
    canvas: &Canvas<'_>,
) -> Vec<String> {
    let (new, mut drawn) = (canvas.world, FxHashSet::default());
    let ids = xml::elements(document)
        .filter_map(|element| element.attribute("id"))
        .chain(new.nodes().map(|(_, node)| node.code().as_str()));
    let mut last_id = ids.filter_map(|id| id.parse::<u32>().ok()).max().map_or(0, u64::from);
    for element in xml::elements(document).filter(|element| element.has_tag_name("line")) {
        let docks = || element.children().filter_map(|dock| Some((dock, dock.attribute("id")?)));
        let loses_room = docks().any(|(_, id)| old.id(id).is_some() && new.successor(id).is_none());
        let (line, mut is_redrawn) = (Line::of(element).filter(|_| !loses_room), false);
        if let Some(line) = &line {
            let [was, is] = [old, new].map(|world| [0, 1].map(|end| exit(line, end, world, new)));
            let kept = [0, 1].map(|end| was[end].and(is[end]));
            match (was.map(|end| end.is_some()), kept) {
                // Only a line's first end can have an exit by itself.
                ([true, _], [None, _]) | ([false, true], [_, None]) => {
                    patcher.remove(element);
                    continue;
                }
                ([_, true], [_, None]) => patcher.set(element, "flow", Some("oneWay")),
                _ => {}
            }
            drawn.extend(kept.into_iter().flatten());
            mend_detail(patcher, line, [old, new], [was, kept]);
            is_redrawn = mend_corners(patcher, line, old, canvas, [was, kept]);
        }
        if loses_room {
            patcher.remove(element);
            continue;
        }
        docks()
            .filter(|_| !is_redrawn)
            .for_each(|(dock, id)| patcher.set(dock, "id", Some(new.new_code(id))));
        // Lines and rooms share one range of ids.
        if element.attribute("id").is_some_and(|id| old.id(id).is_none() && new.id(id).is_some()) {
            last_id += 1;
            patcher.set(element, "id", Some(&last_id.to_string()));
        }
    }
    canvas.new_lines(drawn, last_id + 1).collect()
}

/// The exit at one end of a line, if a world has it.
fn exit(line: &Line<'_, '_>, end: usize, world: &World, new: &World) -> Option<End> {
    let (key, _) = line.key(end, &new.rules().directions).filter(|_| end < line.ways())?;
    let id = world.successor(line.ends[end].0)?;
    (ways::target(world, id, key)? == world.new_code(line.ends[1 - end].0)).then_some((id, key))
}

/// Each end's exit in the old world, and in the new.
type Ends = [[Option<End>; 2]; 2];

fn mend_detail(patcher: &mut Patcher<'_>, line: &Line<'_, '_>, [old, new]: [&World; 2], [was, is]: Ends) {
    let pairs = was.into_iter().zip(is).filter_map(|(was, is)| was.zip(is));
    let details = Vec::from_iter(
        pairs.map(|((was, key), (is, _))| [ways::detail(old, was, key), ways::detail(new, is, key)]),
    );
    if let Some([_, new]) = details.iter().find(|[old, new]| old.door != new.door) {
        line::door_attributes(new.door)
            .into_iter()
            .for_each(|(name, value)| patcher.set(line.element, name, value));
    }
    if let Some([_, new]) = details.iter().find(|[old, new]| old.text != new.text) {
        patcher.set(line.element, "description", Some(&new.text));
    }
}

/// Says whether the line's docks and points are written anew.
fn mend_corners(
    patcher: &mut Patcher<'_>,
    line: &Line<'_, '_>,
    old: &World,
    canvas: &Canvas<'_>,
    [was, is]: Ends,
) -> bool {
    let corners = is.map(|end| end.map(|end| canvas.corners(end)).unwrap_or_default());
    let first = usize::from(corners[0].is_empty() && !corners[1].is_empty());
    let had_bends =
        was[0].is_some_and(|(id, key)| Side::parse(key).is_some_and(|side| !old[id].bends(side).is_empty()));
    // Points that were never read as bends are the author's, and stay until the line needs some.
    if first == 0
        && (line.corners(&canvas.lattice).as_ref() == Some(&corners[0])
            || corners[0].is_empty() && !had_bends)
    {
        return false;
    }
    let order = [first, 1 - first];
    for (name, end) in CAPTIONS.into_iter().zip(order) {
        patcher.set(line.element, name, line.element.attribute(CAPTIONS[end]));
    }
    let docks = order.map(|end| (canvas.world.new_code(line.ends[end].0), line.ends[end].1));
    let vertices = line::vertices(docks, &is[first].map(|end| canvas.points(end)).unwrap_or_default());
    let all = line
        .vertices
        .iter()
        .map(|vertex| vertex.range())
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
    let span = patcher.span(all.unwrap_or_default());
    let gap = if patcher.text.line(span.start) == patcher.text.line(span.end) { "" } else { "\n" };
    patcher.edits.push((span, patcher.beside(line.vertices[0], &vertices.join(gap))));
    true
}
