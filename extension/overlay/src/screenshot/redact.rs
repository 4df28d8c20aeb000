//! Makes a captured screenshot fit to send: regions painted black, and small enough for any engine.

use base64::prelude::{BASE64_STANDARD, Engine};
use guide_protocol::conversation::LARGEST_SCREENSHOT;
use guide_protocol::probe::Screen;
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};

/// In CSS pixels. It covers shadows, rounding and the smear of JPEG around an edge.
const MARGIN: f32 = 8.0;
/// Widths and qualities to try, until one fits.
const ATTEMPTS: [(u32, u8); 5] = [(1440, 75), (1280, 55), (1024, 45), (768, 40), (480, 30)];

/// From a JPEG `data:` URL to base64. Gives nothing if the image is not of this screen.
pub(super) fn prepare(captured: &str, screen: &Screen) -> Option<String> {
    let bytes = BASE64_STANDARD.decode(captured.split_once(',')?.1).ok()?;
    let mut image = decode(&bytes)?;
    black_out(&mut image, screen)?;
    let encode = |(widest, quality): (u32, u8)| {
        let width = image.width().min(widest);
        let smaller = imageops::thumbnail(&image, width, (image.height() * width / image.width()).max(1));
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(&smaller).ok()?;
        (jpeg.len() <= LARGEST_SCREENSHOT).then_some(jpeg)
    };
    ATTEMPTS.into_iter().find_map(encode).map(|jpeg| BASE64_STANDARD.encode(jpeg))
}

fn decode(jpeg: &[u8]) -> Option<RgbImage> {
    let mut decoder = jpeg_decoder::Decoder::new(jpeg);
    let pixels = decoder.decode().ok()?;
    let info = decoder.info().filter(|info| info.pixel_format == jpeg_decoder::PixelFormat::RGB24)?;
    RgbImage::from_raw(info.width.into(), info.height.into(), pixels)
}

fn black_out(image: &mut RgbImage, screen: &Screen) -> Option<()> {
    let [width, height] = screen.size;
    let scale = image.width() as f32 / width;
    // With another shape, as under device emulation, the regions would land in the wrong place.
    ((image.height() as f32 / scale - height).abs() <= MARGIN / 2.0).then_some(())?;
    for region in &screen.regions {
        let [left, top, right, bottom] = region.edges;
        let span =
            |from: f32, to: f32, end: u32| ((from - MARGIN) * scale) as u32..(((to + MARGIN) * scale) as u32).min(end);
        for y in span(top, bottom, image.height()) {
            for x in span(left, right, image.width()) {
                image.put_pixel(x, y, Rgb([0; 3]));
            }
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use guide_page::raw::{DocumentId, ElementId, Region};

    use super::*;

    /// Bright noise, which no JPEG can make small, at two device pixels to the CSS pixel.
    fn captured() -> String {
        let noise = |x: u32, y: u32| 128 | ((x * 7919 + y * y * 104_729 + x * x * y) >> 3) as u8;
        let mut jpeg = Vec::new();
        JpegEncoder::new(&mut jpeg).encode_image(&RgbImage::from_fn(1400, 800, |x, y| Rgb([noise(x, y); 3]))).unwrap();
        format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg))
    }

    fn screen(size: [f32; 2]) -> Screen {
        let regions = vec![Region { element: ElementId(1), edges: [350.0, -50.0, 900.0, 200.0] }];
        Screen { document: DocumentId(1), changed: false, size, regions }
    }

    #[test]
    fn a_region_is_black_the_rest_is_not_and_the_image_fits() {
        let jpeg = BASE64_STANDARD.decode(prepare(&captured(), &screen([700.0, 400.0])).unwrap()).unwrap();
        assert!(jpeg.len() <= LARGEST_SCREENSHOT);
        let image = image::load_from_memory(&jpeg).unwrap().into_luma8();
        let (width, height) = image.dimensions();
        let at = |x: u32, y: u32| image.get_pixel(width * x / 100, height * y / 100)[0];
        assert!(at(52, 48) < 20 && at(99, 1) < 20 && at(45, 25) > 90 && at(75, 60) > 90);
    }

    #[test]
    fn an_image_of_another_shape_is_refused() {
        assert_eq!(prepare(&captured(), &screen([700.0, 300.0])), None);
    }
}
