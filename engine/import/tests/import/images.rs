//! PNG and JPEG, alone and by the folder.

use std::fs;

use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, ImageBuffer, ImageEncoder, ImageFormat, LumaA, Rgb, RgbImage};
use linefill_base::Random;
use linefill_import::Cache;

use crate::sample::*;

fn noise() -> RgbImage {
    let mut random = Random::new(1);
    RgbImage::from_fn(24, 16, |_, _| Rgb([(); 3].map(|()| random.bits() as u8)))
}

#[test]
fn grey_deep_and_lossy_pixels_all_become_rgba() {
    let deep = ImageBuffer::from_pixel(1, 1, LumaA([257 * 90u16, 257 * 7]));
    let cases = [
        (encode(deep, ImageFormat::Png), [90, 90, 90, 7]),
        (encode(GrayImage::from_pixel(9, 9, [90].into()), ImageFormat::Jpeg), [90, 90, 90, 255]),
        (
            encode(RgbImage::from_pixel(9, 9, Rgb([200, 90, 9])), ImageFormat::Jpeg),
            [200, 90, 9, 255],
        ),
    ];
    for (file, expected) in cases {
        for pixel in Cache::default().image_from_bytes("", &file).unwrap().pixels() {
            assert!(pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{pixel:?}");
        }
    }
}

#[test]
fn a_photograph_taken_sideways_is_turned_upright() {
    // One big-endian tag: orientation 6, which says that the stored left edge is the top.
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    let white_on_the_left = RgbImage::from_fn(16, 8, |x, _| Rgb([if x < 8 { 255 } else { 0 }; 3]));
    white_on_the_left.write_with_encoder(encoder).unwrap();
    let image = Cache::default().image_from_bytes("", &file).unwrap();
    assert_eq!((image.width(), image.height()), (8, 16));
    assert!(image.pixels()[7][0] > 250 && image.pixels()[120][0] < 5);
}

#[test]
fn an_image_cut_anywhere_in_its_pixels_is_refused() {
    // What follows the pixels: a PNG's checksums and last chunk, and a JPEG's end marker.
    for (format, trailer) in [(ImageFormat::Png, 24), (ImageFormat::Jpeg, 3)] {
        let file = encode(noise(), format);
        for length in 0..file.len() - trailer {
            let result = Cache::default().image_from_bytes("cut", &file[..length]);
            assert!(result.is_err(), "{format:?} cut to {length} of {}", file.len());
        }
    }
}

#[test]
fn a_size_that_is_too_great_or_that_the_file_cannot_hold_is_refused_from_the_header() {
    let mut file = encode(noise(), ImageFormat::Jpeg);
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    for (side, cause) in [(60_000u16, "over the limit"), (16_000, "cannot hold 16000 by 16000")] {
        file[frame + 5..frame + 9].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        let error = Cache::default().image_from_bytes("", &file).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn damaged_images_never_panic() {
    let mut random = Random::new(2);
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let clean = encode(noise(), format);
        let refused = (0..1000).filter(|_| {
            let mut file = clean.clone();
            for _ in 0..=random.below(3) {
                file[random.below(clean.len())] = random.bits() as u8;
            }
            Cache::default().image_from_bytes("", &file).is_err()
        });
        assert!(refused.count() > 100);
    }
}

#[test]
fn a_folder_loads_in_name_order_and_warns_of_each_corrupt_image() {
    let folder = tempfile::tempdir().unwrap();
    let mut cache = Cache::default();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("notes.txt", b"text");
    write("._a.png", b"a resource fork");
    assert!(
        cache.image_folder(folder.path()).unwrap_err().cause.contains("expected a folder with")
    );
    write("b.png", &png([0; 4])[..40]);
    assert!(cache.image_folder(folder.path()).unwrap_err().cause.contains("b.png: cannot decode"));

    for (name, shade) in [("d é.PNG", 3), ("a.png", 1), ("c.jpeg", 2)] {
        write(name, &png([shade; 4]));
    }
    let images = cache.image_folder(folder.path()).unwrap();
    assert_eq!(images.iter().map(|(_, image)| image.pixels()[0][0]).collect::<Vec<_>>(), [1, 2, 3]);
    let warned: Vec<_> = cache.take_warnings().into_iter().map(|warning| warning.file).collect();
    assert_eq!(warned, [folder.path().join("b.png")]);
}
