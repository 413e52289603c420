//! Work that can only be handed out in order, such as compressing the next piece of a file, on the session's pool.

use std::collections::VecDeque;

use super::slot::Slot;

type Work<T> = Box<dyn FnOnce() -> T + Send>;

pub(crate) struct Backlog<T> {
    slots: VecDeque<Slot<Work<T>, T>>,
    /// The results that may be outstanding.
    room: usize,
}

impl<T: Send + 'static> Backlog<T> {
    /// Holds about so many pieces of work for each thread that could help.
    pub fn new(for_each_helper: usize) -> Self {
        Self { slots: VecDeque::new(), room: for_each_helper * (rayon::current_num_threads() - 1) }
    }

    /// Adds work, and gives the oldest result if too many are outstanding.
    #[must_use]
    pub fn push(&mut self, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let slot = Slot::new(Box::new(work) as Work<T>);
        if self.room > 0 {
            let slot = slot.clone();
            rayon::spawn_fifo(move || slot.help(|work| work()));
        }
        self.slots.push_back(slot);
        if self.slots.len() > self.room { self.pop() } else { None }
    }

    /// The oldest result.
    pub fn pop(&mut self) -> Option<T> {
        let oldest = self.slots.pop_front()?;
        Some(oldest.take(self.slots.iter(), |work| work()))
    }
}

#[cfg(test)]
mod tests {
    use super::Backlog;

    #[test]
    fn results_come_in_order_and_few_are_outstanding() {
        for threads in [1, 3] {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let mut backlog = Backlog::new(2);
                let mut results: Vec<u64> = (0..500).filter_map(|number| backlog.push(move || number * 2)).collect();
                assert_eq!(results.len(), 500 - 2 * (threads - 1));
                results.extend(std::iter::from_fn(|| backlog.pop()));
                assert!(results.into_iter().eq((0..1000).step_by(2)));
            });
        }
    }
}
