//! Evening out an alignment: the cells at which all straight edges are as near one length as their loops allow.
//!
//! Closing loops one by one piles each error onto the few edges that were pushed. Least squares shares it
//! out, which keeps the branches of a large map from lying on top of each other.

use mesh_core::Axis;
use petgraph::unionfind::UnionFind;

use crate::graph::{Constraints, Graph, NodeIndex, Port};

/// The length that edges start at, as a share of `maxGap`: roomy, but with slack left to clear clashes.
const LENGTH: f64 = 0.72;

/// A large map stops short of the exact answer, which keeps the cost linear.
const MOST_ITERATIONS: usize = 1500;

/// Moves every node, to the middle of the bounds and within them. Edges may be left too short or too long, but
/// each class stays on one line.
pub(super) fn relax(graph: &mut Graph, straight: &[(Port, Port)], constraints: &Constraints) {
    for axis in Axis::ALL {
        // The nodes of a class share one unknown.
        let mut classes = UnionFind::<u32>::new(graph.len());
        let index = |end: Port| end.vertex().index() as u32;
        let (along, across): (Vec<_>, Vec<_>) =
            straight.iter().partition(|(near, _)| near.side().axis() == axis);
        across.into_iter().for_each(|(near, far)| _ = classes.union(index(near), index(far)));
        let class_of = classes.into_labeling();
        let rising =
            |(near, far): (Port, Port)| if near.side() == axis.side(1) { [near, far] } else { [far, near] };
        let springs = Vec::from_iter(
            along.into_iter().map(|edge| rising(edge).map(|end| class_of[end.vertex().index()])),
        );
        let mut positions: Vec<f64> =
            (0..graph.len()).map(|index| graph[NodeIndex::new(index)].cell[axis].into()).collect();
        settle(&mut positions, &springs, f64::from(constraints.gap) * LENGTH);

        let used = || graph.vertices().map(|vertex| positions[class_of[vertex.index()] as usize]);
        let [low, high] = [f64::min, f64::max].map(|end| used().reduce(end).unwrap_or(0.0));
        let [first, last] =
            [constraints.bounds.min, constraints.bounds.max].map(|corner| f64::from(corner[axis]));
        let scale = ((last - first) / (high - low)).min(1.0);
        for (index, class) in class_of.into_iter().enumerate() {
            let at = first.midpoint(last) + (positions[class as usize] - low.midpoint(high)) * scale;
            graph[NodeIndex::new(index)].cell[axis] = (at + 0.5).floor() as i32;
        }
    }
}

/// Conjugate gradients on springs that each want their second end `length` beyond their first.
fn settle(positions: &mut [f64], springs: &[[u32; 2]], length: f64) {
    let forces = |at: &[f64], rest: f64, forces: &mut Vec<f64>| {
        forces.clear();
        forces.resize(at.len(), 0.0);
        for [low, high] in springs.iter().map(|ends| ends.map(|end| end as usize)) {
            let stretch = at[high] - at[low] - rest;
            forces[low] += stretch;
            forces[high] -= stretch;
        }
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (mut residual, mut response) = (Vec::new(), Vec::new());
    forces(positions, length, &mut residual);
    let mut direction = residual.clone();
    let mut error = dot(&residual, &residual);
    for _ in 0..MOST_ITERATIONS {
        forces(&direction, 0.0, &mut response);
        let stiffness = -dot(&direction, &response);
        if error < 1e-3 || stiffness < 1e-9 {
            break;
        }
        let step = error / stiffness;
        positions.iter_mut().zip(&direction).for_each(|(position, direction)| *position += step * direction);
        residual.iter_mut().zip(&response).for_each(|(residual, response)| *residual += step * response);
        let before = std::mem::replace(&mut error, dot(&residual, &residual));
        direction
            .iter_mut()
            .zip(&residual)
            .for_each(|(direction, residual)| *direction = residual + *direction * error / before);
    }
}
