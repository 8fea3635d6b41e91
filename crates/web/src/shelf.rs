//! A bounded store that forgets what was used longest ago.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) struct Shelf<T> {
    /// (key, size, item), the latest first.
    items: Mutex<VecDeque<(String, usize, T)>>,
    most_items: usize,
    most_size: usize,
}

impl<T: Clone> Shelf<T> {
    pub(crate) fn new(most_items: usize, most_size: usize) -> Self {
        Self {
            items: Mutex::default(),
            most_items,
            most_size,
        }
    }

    fn items(&self) -> MutexGuard<'_, VecDeque<(String, usize, T)>> {
        self.items.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn get(&self, key: &str) -> Option<T> {
        let mut items = self.items();
        let entry = items
            .iter()
            .position(|entry| entry.0 == key)
            .and_then(|at| items.remove(at))?;
        items.push_front(entry);
        items.front().map(|entry| entry.2.clone())
    }

    /// Adds an item, and gives back those that had to go. The new one always stays.
    pub(crate) fn put(&self, key: String, size: usize, item: T) -> Vec<T> {
        let (mut items, mut total) = (self.items(), 0);
        items.retain(|entry| entry.0 != key);
        items.push_front((key, size, item));
        let fitting = items.iter().take(self.most_items).take_while(|entry| {
            total += entry.1;
            total <= self.most_size
        });
        let kept = fitting.count().max(1);
        items.drain(kept..).map(|entry| entry.2).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_goes_first() {
        let shelf = Shelf::new(3, 10);
        assert!(
            shelf.put("a".into(), 4, 'a').is_empty() && shelf.put("b".into(), 4, 'b').is_empty()
        );
        assert_eq!(shelf.get("a"), Some('a'));
        assert_eq!(shelf.put("c".into(), 4, 'c'), ['b']);
        assert_eq!(shelf.put("huge".into(), 99, 'h'), ['c', 'a']);
    }
}
