//! A bounded store that forgets what was used longest ago.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A few large things, such as files or fitted models, that threads share.
#[derive(Debug)]
pub struct Shelf<K, T> {
    /// The latest first.
    entries: Mutex<VecDeque<Entry<K, T>>>,
    most_items: usize,
    most_size: usize,
}

#[derive(Debug)]
struct Entry<K, T> {
    key: K,
    size: usize,
    item: T,
}

impl<K: PartialEq, T: Clone> Shelf<K, T> {
    /// An empty shelf. Sizes are in any unit.
    pub fn new(most_items: usize, most_size: usize) -> Self {
        Self {
            entries: Mutex::default(),
            most_items,
            most_size,
        }
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<Entry<K, T>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The item with a key, if it is still there.
    pub fn get<Q: PartialEq + ?Sized>(&self, key: &Q) -> Option<T>
    where
        K: Borrow<Q>,
    {
        let mut entries = self.entries();
        let entry = entries
            .iter()
            .position(|entry| entry.key.borrow() == key)
            .and_then(|at| entries.remove(at))?;
        entries.push_front(entry);
        entries.front().map(|entry| entry.item.clone())
    }

    /// Adds an item, and gives back those that had to go. The new one always stays.
    pub fn put(&self, key: K, size: usize, item: T) -> Vec<T> {
        let mut entries = self.entries();
        entries.retain(|entry| entry.key != key);
        entries.push_front(Entry { key, size, item });
        let mut total = 0;
        let fitting = entries.iter().take(self.most_items).take_while(|entry| {
            total += entry.size;
            total <= self.most_size
        });
        let kept = fitting.count().max(1);
        entries.drain(kept..).map(|entry| entry.item).collect()
    }

    /// The item with a key, which is made if it is not there. The shelf is free meanwhile.
    ///
    /// # Errors
    /// As `make`.
    pub fn get_or_make<E>(&self, key: K, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if let Some(item) = self.get(&key) {
            return Ok(item);
        }
        let item = make()?;
        self.put(key, 0, item.clone());
        Ok(item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_goes_first() {
        let shelf = Shelf::<String, char>::new(3, 10);
        assert!(
            shelf.put("a".into(), 4, 'a').is_empty() && shelf.put("b".into(), 4, 'b').is_empty()
        );
        assert_eq!(shelf.get("a"), Some('a'));
        assert_eq!(shelf.put("c".into(), 4, 'c'), ['b']);
        assert_eq!(shelf.put("huge".into(), 99, 'h'), ['c', 'a']);
    }
}
