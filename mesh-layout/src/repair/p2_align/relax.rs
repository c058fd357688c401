//! Evening out an alignment: the cells at which all tight edges are as near one length as their loops allow.
//!
//! Closing loops one by one piles each error onto the few edges that were pushed. Least squares shares it
//! out, which keeps the branches of a large map from lying on top of each other.

use mesh_core::Axis;
use petgraph::unionfind::UnionFind;

use crate::graph::{Graph, NodeIndex, Port};

/// A large map stops short of the exact answer, which keeps the cost linear.
const MOST_ITERATIONS: usize = 400;

/// Moves every node. Edges may be left too short or too long, but each street stays on one line.
pub(crate) fn relax(graph: &mut Graph, tight: &[(Port, Port)], length: f64) {
    for axis in Axis::ALL {
        // The nodes of a street across this axis share one unknown.
        let mut streets = UnionFind::<u32>::new(graph.len());
        let (along, across): (Vec<_>, Vec<_>) =
            tight.iter().partition(|(near, _)| near.side().axis() == axis);
        across.into_iter().for_each(|(near, far): (Port, Port)| {
            _ = streets.union(near.vertex().index() as u32, far.vertex().index() as u32)
        });
        let street = streets.into_labeling();
        let springs: Vec<[u32; 2]> = along
            .into_iter()
            .map(
                |(near, far): (Port, Port)| {
                    if near.side() == axis.side(1) { [near, far] } else { [far, near] }
                },
            )
            .map(|ends| ends.map(|end| street[end.vertex().index()]))
            .collect();
        let mut positions: Vec<f64> =
            (0..graph.len()).map(|index| graph[NodeIndex::new(index)].cell[axis].into()).collect();
        settle(&mut positions, &springs, length);
        for (index, street) in street.into_iter().enumerate() {
            graph[NodeIndex::new(index)].cell[axis] = positions[street as usize].round() as i32;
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
