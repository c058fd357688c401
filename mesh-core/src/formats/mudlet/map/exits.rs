//! A room's list of exits, with all that is known only to Mudlet kept.

use serde_json::{Value, json};

use super::{lines, read};
use crate::{Cell, Code, Direction, Door, NodeId, World, formats::ways};

/// What we know of an exit.
#[derive(Clone, PartialEq)]
pub(super) struct Way {
    key: Code,
    target: Code,
    door: Option<Door>,
    /// The points of its line.
    points: Vec<Cell>,
    /// Where its target stands, if that is on its plane.
    end: Option<Cell>,
}

pub(super) fn of(world: &World, id: NodeId) -> Vec<Way> {
    let ways = world.exits(id).map(|exit| Way {
        door: ways::detail(world, id, &exit.key).door,
        points: lines::points(world, id, &exit.key),
        end: exit.to.filter(|to| world.plane(*to) == world.plane(id)).and_then(|to| world[to].cell()),
        key: exit.key,
        target: exit.code,
    });
    ways.collect()
}

/// The list with its new exits at the end, and null for each that goes.
pub(super) fn revised(
    mut list: Vec<Value>,
    [before, after]: [&[Way]; 2],
    new: &World,
    shift: i32,
) -> Vec<Value> {
    let position = |list: &[Value], key: &Code| {
        list.iter().rposition(|exit| {
            exit["name"].as_str().is_some_and(|name| read::key(name, &new.rules().directions) == *key)
        })
    };
    let mut gone = Vec::from_iter(before.iter().filter(|old| after.iter().all(|way| way.key != old.key)));
    for way in after {
        let earlier = before.iter().find(|old| old.key == way.key);
        let Ok(number @ 1..) = way.target.parse::<i32>() else { continue };
        // An exit that only changes its direction keeps its door and its weight.
        let turned = gone
            .iter()
            .position(|old| earlier.is_none() && old.target == way.target)
            .map(|index| gone.remove(index));
        let old = turned.or(earlier);
        let index = position(&list, &old.unwrap_or(way).key).unwrap_or_else(|| {
            list.push(json!({}));
            list.len() - 1
        });
        let exit = &mut list[index];
        if earlier.is_none() {
            exit["name"] =
                Direction::of_key(&way.key).map_or(way.key.as_str(), |direction| direction.word()).into();
        }
        if earlier.is_none_or(|old| old.target != way.target) {
            exit["exitId"] = number.into();
        }
        match way.door {
            _ if earlier.and_then(|old| old.door) == way.door => {}
            Some(door) => exit["door"] = door.name().into(),
            None => _ = exit.as_object_mut().map(|exit| exit.remove("door")),
        }
        if old.map_or(&[][..], |old| &old.points) != way.points {
            lines::draw(exit, &way.points, shift);
        } else if let Some((from, to)) =
            old.and_then(|old| old.end).zip(way.end).filter(|(from, to)| from != to && way.points.is_empty())
        {
            lines::follow(exit, [from, to], shift);
        }
    }
    for old in gone {
        position(&list, &old.key).into_iter().for_each(|index| list[index] = Value::Null);
    }
    list
}
