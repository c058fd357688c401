//! Finding a node by its code.

use std::hash::BuildHasher;

use fnv::FnvBuildHasher;
use hashbrown::{HashTable, hash_table::Entry};

use super::{Node, NodeId};

/// Holds no code, but compares through the nodes, so that no code is stored twice. It keeps each hash, so
/// that it grows without visiting them.
#[derive(Clone, Debug, Default)]
pub(super) struct CodeIndex(HashTable<(u32, NodeId)>);

fn hash(code: &str) -> u32 {
    let hash = FnvBuildHasher::default().hash_one(code);
    (hash ^ (hash >> 32)) as u32
}

/// The table draws on both ends of a 64-bit hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl CodeIndex {
    pub fn get(&self, nodes: &[Node], code: &str) -> Option<NodeId> {
        let hash = hash(code);
        let found = self.0.find(spread(hash), |(other, id)| *other == hash && nodes[id.index()].code == code);
        found.map(|(_, id)| *id)
    }

    /// Looks up many codes. In a large world each look-up waits for memory, and here the waits overlap.
    pub fn get_all<'a>(
        &self,
        nodes: &[Node],
        codes: impl Iterator<Item = &'a str> + Clone,
    ) -> Vec<Option<NodeId>> {
        let hashes: Vec<u32> = codes.clone().map(hash).collect();
        let by_hash = |hash| self.0.find(spread(hash), |(other, _)| *other == hash).map(|(_, id)| *id);
        let mut ids: Vec<_> = hashes.into_iter().map(by_hash).collect();
        for (id, code) in ids.iter_mut().zip(codes) {
            if id.is_some_and(|id| nodes[id.index()].code != code) {
                *id = self.get(nodes, code);
            }
        }
        ids
    }

    /// Gives `code` to the node that comes after `nodes`, unless one of them has it.
    pub fn claim(&mut self, nodes: &[Node], code: &str) -> Option<NodeId> {
        let (hash, id) = (hash(code), NodeId::new(nodes.len()));
        let has_code = |(other, id): &(u32, NodeId)| *other == hash && nodes[id.index()].code == code;
        match self.0.entry(spread(hash), has_code, |(hash, _)| spread(*hash)) {
            Entry::Occupied(_) => None,
            Entry::Vacant(vacancy) => Some(vacancy.insert((hash, id)).get().1),
        }
    }

    /// Keeps the ids for which `renumber` is true, as it leaves them.
    pub fn retain(&mut self, renumber: impl Fn(&mut NodeId) -> bool) {
        self.0.retain(|(_, id)| renumber(id));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use crate::{NodeRecord, Side, WorldBuilder};

    #[test]
    fn codes_with_one_hash_stay_apart() {
        let mut seen = HashMap::new();
        let mut codes = (0_u64..).map(|number| format!("room {number} of {}", number % 977));
        let (a, b) =
            codes.find_map(|code| Some((seen.insert(super::hash(&code), code.clone())?, code))).unwrap();

        let mut builder = WorldBuilder::new();
        let first = builder.add(NodeRecord::new(&*a).link(Side::E, &*b)).unwrap();
        let second = builder.add(NodeRecord::new(&*b).link(Side::W, &*a)).unwrap();
        let world = builder.build().unwrap();
        assert_eq!(
            (world[first].target(Side::E), world[second].target(Side::W)),
            (Some(second), Some(first))
        );
    }
}
