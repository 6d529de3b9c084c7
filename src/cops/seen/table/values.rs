//! The plain form of a table, which is also the one in files: a value for each team, for one vertex of the robber.

/// The rounds to capture by the team's rank, with the cops to move.
///
/// 0 stands for an escape, and for a robber who is caught or on an exit. Values are split into bytes, lowest first, so that
/// the usual table takes one byte a position and a long game still fits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Values {
    pub(crate) digits: Vec<Vec<u8>>,
}

impl Values {
    pub(in crate::cops) fn new(teams: usize) -> Self {
        Self { digits: vec![vec![0; teams]] }
    }

    /// Sets the values of the teams whose ranks are `first` plus the places of the set bits.
    #[inline]
    pub(in crate::cops) fn record(&mut self, first: usize, bits: u64, rounds: u32) {
        while u64::from(rounds) >> (8 * self.digits.len()) != 0 {
            self.digits.push(vec![0; self.digits[0].len()]);
        }
        for (digits, byte) in self.digits.iter_mut().zip(rounds.to_le_bytes()) {
            let mut left = bits;
            while left != 0 {
                digits[first + left.trailing_zeros() as usize] = byte;
                left &= left - 1;
            }
        }
    }

    /// Sets one value that is still 0.
    #[inline]
    pub(in crate::cops) fn set(&mut self, rank: usize, rounds: u32) {
        match u8::try_from(rounds) {
            Ok(byte) => self.digits[0][rank] = byte,
            Err(_) => self.record(rank, 1, rounds),
        }
    }

    #[inline]
    pub(super) fn get(&self, rank: usize) -> u32 {
        match &self.digits[..] {
            [only] => only[rank].into(),
            all => all.iter().rev().fold(0, |value, digits| value << 8 | u32::from(digits[rank])),
        }
    }

    pub(in crate::cops) fn memory(&self) -> usize {
        self.digits.iter().map(Vec::len).sum()
    }
}
