//! Parting rows between two children.

/// Moves the items that are not second to the front, and counts them. Both sides keep their order.
#[inline(always)]
pub(super) fn part<T: Copy + Default>(
    items: &mut [T],
    spare: &mut Vec<T>,
    is_second: impl Fn(T) -> bool,
) -> usize {
    spare.resize(spare.len().max(items.len()), T::default());
    let mut seconds = 0;
    for at in 0..items.len() {
        // Written to both sides and counted on one, since a branch could not be predicted.
        let item = items[at];
        items[at - seconds] = item;
        spare[seconds] = item;
        seconds += usize::from(is_second(item));
    }
    let firsts = items.len() - seconds;
    items[firsts..].copy_from_slice(&spare[..seconds]);
    firsts
}
