//! Finds the bytes behind buffers and views: in the binary chunk, a data URI or another file.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use data_url::{DataUrl, DataUrlError};

use super::schema::{Buffer, BufferView, Document};
use crate::error::{Fault, Place, ensure, fault};
use crate::file;
use crate::limits::Budget;

/// Where a model comes from.
pub(crate) struct Origin<'a> {
    pub file: &'a Path,
    /// What its URIs are relative to, if it is on disk.
    pub folder: Option<&'a Path>,
    /// How much more may be read for its buffers.
    pub bytes: Budget,
}

/// What a URI stands for.
pub(super) enum Resource {
    Embedded(Vec<u8>),
    File(PathBuf),
}

/// A buffer view that lies within its buffer.
pub(super) struct View<'a> {
    pub bytes: &'a [u8],
    /// `None` if the elements lie end to end.
    pub stride: Option<usize>,
}

impl Origin<'_> {
    pub(super) fn resolve(&self, uri: &str) -> Result<Resource, Fault> {
        match DataUrl::process(uri) {
            Ok(data) => Ok(Resource::Embedded(data.decode_to_vec().at("the data URI")?.0)),
            Err(DataUrlError::NotADataUrl) => {
                let path = percent_encoding::percent_decode_str(uri).decode_utf8().at("the URI")?;
                let has_scheme = uri.split('/').next().is_some_and(|start| start.contains(':'));
                let relative = !has_scheme && !Path::new(&*path).has_root();
                ensure!(relative, "expected a data URI or a relative path, found {uri:?}");
                let folder = self.folder.ok_or_else(|| {
                    fault!("a model loaded from bytes must embed its data, but it names {uri:?}")
                })?;
                Ok(Resource::File(folder.join(&*path)))
            }
            Err(malformed) => Err(malformed.into()),
        }
    }

    pub(super) fn buffers<'a>(
        &mut self,
        document: &Document,
        mut binary_chunk: Option<&'a [u8]>,
    ) -> Result<Vec<Cow<'a, [u8]>>, Fault> {
        // Only the first buffer may stand for the binary chunk.
        let read = |(index, buffer)| {
            self.buffer(buffer, binary_chunk.take()).at(format_args!("buffers[{index}]"))
        };
        document.buffers.iter().enumerate().map(read).collect()
    }

    fn buffer<'a>(
        &mut self,
        buffer: &Buffer,
        binary_chunk: Option<&'a [u8]>,
    ) -> Result<Cow<'a, [u8]>, Fault> {
        let length = buffer.byte_length.get();
        let whole = |bytes: Cow<'a, [u8]>| {
            let found = bytes.len();
            ensure!(found >= length, "it is cut short: expected {length} bytes, found {found}");
            Ok(bytes)
        };
        let Some(uri) = &buffer.uri else {
            let chunk = binary_chunk.ok_or_else(|| fault!("expected a uri or a binary chunk"))?;
            return whole(chunk.into());
        };
        match self.resolve(uri)? {
            Resource::Embedded(bytes) => whole(bytes.into()),
            Resource::File(path) => file::read_start(&path, length, &mut self.bytes)
                .and_then(|bytes| whole(bytes.into()))
                .at(path.display()),
        }
    }
}

pub(super) fn views<'a>(
    document: &Document,
    buffers: &'a [Cow<[u8]>],
) -> Result<Vec<View<'a>>, Fault> {
    let open = |view: &BufferView| {
        let buffer = view.buffer.of("buffers", buffers)?;
        let (start, length) = (view.byte_offset.get(), view.byte_length.get());
        let bytes = buffer.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            fault!("{length} bytes at {start} are beyond the buffer's {}", buffer.len())
        })?;
        Ok(View { bytes, stride: Some(view.byte_stride.get()).filter(|&stride| stride > 0) })
    };
    let views = document.buffer_views.iter().map(open).enumerate();
    views
        .map(|(index, view): (_, Result<_, Fault>)| view.at(format_args!("bufferViews[{index}]")))
        .collect()
}
