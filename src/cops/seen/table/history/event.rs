//! An *event* is a header and the words of new places that are not zero. The header's low half tells which of a patch's
//! words those are. Its high half is the team's column while the game is solved, and the round afterwards.

pub(super) const WORD_BITS: usize = 32;
pub(super) const MOST_WORDS: usize = 16;

#[inline(always)]
pub(super) fn event_length(header: u32) -> usize {
    1 + (header as u16).count_ones() as usize
}

/// Splits a stretch of events that lie end to end.
#[inline(always)]
pub(super) fn events(mut stretch: &[u32]) -> impl Iterator<Item = &[u32]> {
    std::iter::from_fn(
        #[inline(always)]
        move || stretch.split_off(..event_length(*stretch.first()?)),
    )
}

/// The places that `event` adds in `word`. Whether it names the word is hard to predict, so no branch asks.
#[inline(always)]
pub(super) fn word_of(event: &[u32], word: usize) -> u32 {
    let is_named = event[0] >> word & 1;
    let named_so_far = (event[0] & ((2 << word) - 1)).count_ones();
    is_named * event[named_so_far as usize]
}

#[inline]
pub(super) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
