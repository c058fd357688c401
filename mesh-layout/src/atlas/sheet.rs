//! One zone's map and descriptions, which the page loads when it shows that zone.

use mesh_core::{
    ExitDetail, ExitRule, NodeId, World,
    views::{self, LineState},
};
use serde::Serialize;

use super::{rooms::Rooms, text::Prose};
use crate::{Effort, RepairError, zones::part_laid_out};

/// Its lists follow the zone's rooms, and a room is known by its position among those.
#[derive(Default, Serialize)]
pub(super) struct Sheet {
    /// Column, row and level.
    cells: Vec<[i32; 3]>,
    terrains: Vec<String>,
    texts: Vec<String>,
    /// A room, the position of one of its exits, and what the player sees that way.
    looks: Vec<(usize, usize, String)>,
    lines: Vec<Course>,
}

/// A room and its exit, the target and its exit that shares the line, and the columns and rows of the corners.
#[derive(Serialize)]
struct Course(usize, usize, usize, Option<usize>, Vec<[i32; 2]>);

impl Sheet {
    pub fn of(world: &World, ids: &[NodeId], rooms: &Rooms<'_>, prose: &Prose) -> Result<Self, RepairError> {
        // Declared rules add no junction, so the map has exactly the game's rooms.
        let map = part_laid_out(world.part_of(ids).with_exits(ExitRule::Declared), Effort::Fast)?;
        let mut sheet = Self::default();
        for (at, (id, (_, placed))) in ids.iter().zip(map.nodes()).enumerate() {
            let (node, cell) = (&world[*id], placed.cell().unwrap_or_default());
            sheet.cells.push([cell.c, cell.r, placed.level()]);
            sheet.terrains.push(node.terrain().unwrap_or_default().into());
            sheet.texts.push(prose.passage(&world.description(*id)));
            for (exit, key) in rooms.keys[id.index()].iter().enumerate() {
                let look = prose.passage(&ExitDetail::of(node.fields(), key).text);
                sheet.looks.extend((!look.is_empty()).then_some((at, exit, look)));
            }
        }
        let exit = |room: NodeId, key: &str| {
            rooms.keys[ids[room.index()].index()].iter().position(|own| own.as_str() == key)
        };
        let sound = views::lines(&map).into_iter().filter(|line| line.state == LineState::Sound);
        sheet.lines.extend(sound.filter_map(|line| {
            let (to, corners) = (line.to?, line.corners.iter().map(|cell| [cell.c, cell.r]).collect());
            let back = line.back.and_then(|side| exit(to, side.letter()));
            Some(Course(line.from.index(), exit(line.from, line.side.letter())?, to.index(), back, corners))
        }));
        Ok(sheet)
    }
}
