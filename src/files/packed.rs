//! Bytes as a short string in a text file: deflated, then base64.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use flate2::Compression;
use serde::{Deserialize, Serialize};

use super::{MB, Origin, read_stream};

pub const MOST_UNPACKED: u64 = 64 * MB;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Packed(pub Vec<u8>);

impl From<Packed> for String {
    fn from(Packed(bytes): Packed) -> Self {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Compression::default());
        let deflated =
            encoder.write_all(&bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail");
        BASE64_STANDARD_NO_PAD.encode(deflated)
    }
}

impl TryFrom<String> for Packed {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::unpack(&text, MOST_UNPACKED)
    }
}

impl Packed {
    pub fn unpack(text: &str, limit: u64) -> Result<Self, String> {
        let deflated = BASE64_STANDARD_NO_PAD.decode(text.trim()).map_err(|_| "this packed text is damaged")?;
        let stream = flate2::read::ZlibDecoder::new(&deflated[..]);
        read_stream(stream, &Origin::default(), limit).map(Self).map_err(|fault| fault.message)
    }
}
