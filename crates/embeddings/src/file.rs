//! Reads tensors from a safetensors file one at a time, so that the largest need never be in memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use safetensors::tensor::Metadata;

use crate::Error;

/// The value of `version` in the metadata of every file that this crate writes.
pub(crate) const VERSION: &str = "1";
const LONGEST_HEADER: u64 = 1 << 20;

pub(crate) struct TensorFile {
    file: File,
    metadata: Metadata,
    data: Range<u64>,
}

impl TensorFile {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        let header = (&file).take(length.min(LONGEST_HEADER));
        let metadata: Metadata =
            serde_json::from_reader(std::io::BufReader::new(header)).map_err(|_| Error::damaged("its header"))?;
        if metadata.metadata().as_ref().and_then(|fields| fields.get("version")).is_none_or(|found| found != VERSION) {
            return Err(Error::damaged("its version"));
        }
        let data = 8 + length.min(LONGEST_HEADER)..file.metadata()?.len();
        Ok(Self { file, metadata, data })
    }

    fn extent(&self, name: &str) -> Result<Range<u64>, Error> {
        let (start, end) = self.metadata.info(name).ok_or_else(|| Error::damaged(name))?.data_offsets;
        let place = |offset: usize| self.data.start.saturating_add(offset as u64);
        if place(end) > self.data.end { Err(Error::damaged(name)) } else { Ok(place(start)..place(end)) }
    }

    /// Fills `out` with the row of that length at position `row`.
    pub fn row(&self, name: &str, row: usize, out: &mut [u8]) -> Result<(), Error> {
        let extent = self.extent(name)?;
        let start = extent.start + (row * out.len()) as u64;
        if start + out.len() as u64 > extent.end {
            return Err(Error::damaged(name));
        }
        (&self.file).seek(SeekFrom::Start(start))?;
        Ok((&self.file).read_exact(out)?)
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, Error> {
        let extent = self.extent(name)?;
        let mut bytes = vec![0; (extent.end - extent.start) as usize];
        self.row(name, 0, &mut bytes)?;
        Ok(bytes)
    }

    /// A tensor of `count` numbers, each read from `N` bytes.
    pub fn numbers<const N: usize, T>(
        &self,
        name: &str,
        count: usize,
        read: fn([u8; N]) -> T,
    ) -> Result<Vec<T>, Error> {
        let bytes = self.bytes(name)?;
        if bytes.len() != N * count {
            return Err(Error::damaged(name));
        }
        Ok(bytes.as_chunks().0.iter().copied().map(read).collect())
    }

    pub fn floats(&self, name: &str, count: usize) -> Result<Vec<f32>, Error> {
        let floats = self.numbers(name, count, f32::from_le_bytes)?;
        if floats.iter().all(|float| float.is_finite()) { Ok(floats) } else { Err(Error::damaged(name)) }
    }
}

/// Collects tensors for a file that [`TensorFile`] reads.
#[derive(Default)]
pub(crate) struct TensorWriter(Vec<(String, safetensors::Dtype, Vec<usize>, Vec<u8>)>);

impl TensorWriter {
    pub fn add(&mut self, name: &str, kind: safetensors::Dtype, shape: &[usize], bytes: Vec<u8>) {
        self.0.push((name.to_owned(), kind, shape.to_vec(), bytes));
    }

    pub fn add_floats(&mut self, name: &str, shape: &[usize], floats: &[f32]) {
        self.add(name, safetensors::Dtype::F32, shape, floats.iter().flat_map(|float| float.to_le_bytes()).collect());
    }

    pub fn finish(&self) -> Result<Vec<u8>, safetensors::SafeTensorError> {
        let views = self.0.iter().map(|(name, kind, shape, bytes)| {
            safetensors::tensor::TensorView::new(*kind, shape.clone(), bytes).map(|view| (name, view))
        });
        let views: Vec<_> = views.collect::<Result<_, _>>()?;
        safetensors::serialize(views, Some([("version".to_owned(), VERSION.to_owned())].into()))
    }
}
