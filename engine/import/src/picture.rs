//! Decodes PNG and JPEG, told apart by their first bytes, into upright 8-bit RGBA.
//!
//! The size in the header is checked before any pixel is allocated.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use linefill_draw::Image;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::error::{Fault, Place, ensure, fault};
use crate::limits::{self, Budget};

/// Deflate expands at most 1,032 times, and a pixel takes at least a bit. JPEG packs less.
const MOST_PIXELS_PER_BYTE: usize = 1032 * 8;

pub(crate) fn decode(bytes: &[u8], pixels: &mut Budget) -> Result<Image, Fault> {
    let (mut picture, orientation) = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => decode_png(bytes, pixels).at("cannot decode the PNG")?,
        Ok(ImageFormat::Jpeg) => decode_jpeg(bytes, pixels).at("cannot decode the JPEG")?,
        Ok(other) => {
            return Err(fault!("expected a PNG or JPEG image, found {}", other.to_mime_type()));
        }
        Err(_) => return Err(fault!("expected a PNG or JPEG image")),
    };
    picture.apply_orientation(orientation);
    let picture = picture.into_rgba8();
    let (width, height) = picture.dimensions();
    let rgba = bytemuck::try_cast_vec(picture.into_raw())
        .unwrap_or_else(|(_, bytes)| bytemuck::pod_collect_to_vec(&bytes));
    Image::new(width, height, rgba).ok_or_else(|| fault!("the image has no pixels"))
}

fn decode_png(bytes: &[u8], pixels: &mut Budget) -> Result<(DynamicImage, Orientation), Fault> {
    let reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    admit([width as usize, height as usize], bytes, pixels)?;
    let orientation = decoder.orientation()?;
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

/// `image` wraps this same decoder, but in a mode that pads a cut file with grey.
fn decode_jpeg(bytes: &[u8], pixels: &mut Budget) -> Result<(DynamicImage, Orientation), Fault> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers()?;
    let header = decoder.info().ok_or_else(|| fault!("it has no frame header"))?;
    admit([header.width.into(), header.height.into()], bytes, pixels)?;
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let picture = RgbImage::from_raw(header.width.into(), header.height.into(), decoder.decode()?)
        .ok_or_else(|| fault!("its colours cannot be turned into RGB"))?;
    Ok((picture.into(), orientation.unwrap_or(Orientation::NoTransforms)))
}

fn admit([width, height]: [usize; 2], bytes: &[u8], pixels: &mut Budget) -> Result<(), Fault> {
    limits::IMAGE_PIXELS.allows([width, height])?;
    ensure!(
        width * height / MOST_PIXELS_PER_BYTE <= bytes.len(),
        "it is cut short: {} bytes cannot hold {width} by {height} pixels",
        bytes.len()
    );
    pixels.charge([width, height])
}
