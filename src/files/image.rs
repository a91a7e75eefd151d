//! PNG pictures.

use std::io::Cursor;

use image::{DynamicImage, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use super::{Fault, Origin};

pub fn decode_png(bytes: &[u8], origin: &Origin, longest_side: u32) -> Result<RgbaImage, Fault> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(longest_side), Some(longest_side));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    reader.limits(limits);
    reader.decode().map(DynamicImage::into_rgba8).map_err(|error| match error {
        ImageError::Limits(_) => {
            origin.error(format!("this picture is over {longest_side} pixels on a side"), "make it smaller")
        }
        _ => origin.error(format!("this is not a whole PNG picture: {error}"), "save it again as PNG"),
    })
}

pub fn encode_png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).expect("8-bit pictures can be written to memory");
    bytes.into_inner()
}
