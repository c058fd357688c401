//! Four-letter codes.

const LETTERS: u32 = 26;

pub(crate) const CODE_LENGTH: usize = 4;

/// How many codes there are.
pub(crate) const CODES: u32 = LETTERS.pow(CODE_LENGTH as u32);

/// The 32-bit FNV-1a hash.
pub fn fnv1a(bytes: &[u8]) -> u32 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    bytes.iter().fold(OFFSET_BASIS, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
}

/// The code of a text: [`fnv1a`] of its UTF-8, modulo 26⁴, as four letters with the most significant first.
///
/// Different texts can share a code, so look a region's key up in [`RegionKeys`](crate::RegionKeys).
pub fn key_of(text: &str) -> String {
    let number = fnv1a(text.as_bytes()) % CODES;
    (0..4).rev().map(|place| char::from(b'a' + (number / LETTERS.pow(place) % LETTERS) as u8)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_matches_the_published_vectors() {
        assert_eq!(
            ["", "a", "foobar"].map(|text| fnv1a(text.as_bytes())),
            [0x811c_9dc5, 0xe40c_292c, 0xbf9c_f968]
        );
    }

    #[test]
    fn a_key_is_the_hash_of_utf8_in_base_26() {
        assert_eq!(["", "foobar", "Nørd|Ås"].map(key_of), ["dzpd", "uwfo", "qzfx"]);
    }
}
