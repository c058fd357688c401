//! Which parts of a world lead to which by portals.

use mesh_core::{NodeId, World, traverse};

/// For each part, the parts that its portals lead to.
pub(crate) struct Doors(Vec<Vec<usize>>);

impl Doors {
    pub fn of(world: &World, parts: usize, part_of: impl Fn(NodeId) -> usize) -> Self {
        let mut doors = vec![Vec::new(); parts];
        for portal in world.portals() {
            doors[part_of(portal.from)].push(part_of(portal.to));
        }
        Self(doors)
    }

    /// Marks a part and all that it leads to, and returns those that were unmarked.
    pub fn flood(&self, marked: &mut [bool], root: usize) -> Vec<usize> {
        traverse::flood(marked, [root], |part| self.0[part].iter().copied()).collect()
    }

    /// The fewest of `candidates` from which portals lead to all the others that are not yet `reached`.
    pub fn fewest_roots(&self, reached: &[bool], candidates: impl Iterator<Item = usize>) -> Vec<usize> {
        let (mut seen, mut covered) = (reached.to_vec(), reached.to_vec());
        let roots: Vec<usize> = candidates.filter(|part| !self.flood(&mut seen, *part).is_empty()).collect();
        // A later root may lead to an earlier one and never the reverse, so going back through them drops
        // every root that another covers.
        roots.into_iter().rev().filter(|root| !self.flood(&mut covered, *root).is_empty()).collect()
    }
}
