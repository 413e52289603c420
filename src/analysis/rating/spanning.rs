//! The heaviest spanning tree of the pairings. Equations on a tree are solved in two passes, and where players form a
//! long chain, its solution is close to that for all pairings.

pub(super) struct SpanningTree {
    /// Each player but the first, with the parent and the weight between them. Parents come before their children.
    links: Vec<(usize, usize, f64)>,
}

impl SpanningTree {
    /// The pairings must connect all players.
    pub fn new(players: usize, pairings: &[([u32; 2], f64)]) -> Self {
        let mut heaviest_first = pairings.to_vec();
        heaviest_first.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut heads, mut neighbours) = (Vec::from_iter(0..players), vec![Vec::new(); players]);
        for (pair, weight) in heaviest_first {
            let [first, second] = pair.map(|player| player as usize);
            let [first_head, second_head] = [first, second].map(|player| head(&mut heads, player));
            if first_head != second_head {
                heads[first_head] = second_head;
                neighbours[first].push((second, weight));
                neighbours[second].push((first, weight));
            }
        }
        let (mut links, mut waiting) = (Vec::with_capacity(players), vec![(0, 0)]);
        while let Some((player, parent)) = waiting.pop() {
            for &(child, weight) in neighbours[player].iter().filter(|&&(other, _)| other != parent) {
                links.push((child, player, weight));
                waiting.push((child, player));
            }
        }
        Self { links }
    }

    /// Replaces each player's surplus by the change of strength that explains it, with the first player held fast.
    pub fn solve(&self, values: &mut [f64]) {
        for &(child, parent, _) in self.links.iter().rev() {
            values[parent] += values[child];
        }
        values[0] = 0.0;
        for &(child, parent, weight) in &self.links {
            values[child] = values[parent] + values[child] / weight;
        }
    }
}

/// The player who stands for all that are linked with one so far.
fn head(heads: &mut [usize], mut player: usize) -> usize {
    while heads[player] != player {
        heads[player] = heads[heads[player]];
        player = heads[player];
    }
    player
}

#[cfg(test)]
mod tests {
    use super::SpanningTree;

    #[test]
    fn a_surplus_flows_along_the_heaviest_links() {
        let tree = SpanningTree::new(3, &[([0, 1], 2.0), ([2, 0], 0.1), ([2, 1], 4.0)]);
        let mut values = [-1.0, 0.0, 1.0];
        tree.solve(&mut values);
        assert_eq!(values, [0.0, 0.5, 0.75]);
    }
}
