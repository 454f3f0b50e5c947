//! Bytes as short plain text: deflated, in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

#[derive(Clone, Copy)]
pub enum Effort {
    /// For what is packed again after every order.
    Least = 1,
    Most = 9,
}

pub enum Flaw {
    TooBig,
    Damaged,
}

pub fn pack(bytes: &[u8], effort: Effort) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, effort as u8))
}

pub fn unpack(text: &str, most_bytes: usize) -> Result<Vec<u8>, Flaw> {
    let packed = URL_SAFE_NO_PAD.decode(text).or(Err(Flaw::Damaged))?;
    decompress_to_vec_zlib_with_limit(&packed, most_bytes)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { Flaw::TooBig } else { Flaw::Damaged })
}
