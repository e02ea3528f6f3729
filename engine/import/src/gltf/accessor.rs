//! Reads numbers where they lie in a buffer: packed, interleaved, normalised or sparse.
//!
//! An accessor is checked against its view once. After that any element below its count can be
//! read alone, so primitives that each use a little of one large accessor pay only for that.

use super::schema::{self, Document, Shape, Whole};
use super::source::View;
use crate::error::{Fault, Place, ensure, fault};
use crate::limits::{self, Budget};

pub(super) struct Accessors<'a>(Vec<Accessor<'a>>);

pub(super) struct Accessor<'a> {
    pub count: usize,
    shape: Shape,
    component: Component,
    normalized: bool,
    /// Without these, an element that is not sparse is zero.
    dense: Option<Elements<'a>>,
    /// Rising indices, and the elements that replace them.
    sparse: Option<(Vec<u32>, Elements<'a>)>,
}

#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    size: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl<'a> Accessors<'a> {
    pub fn new(document: &Document, views: &[View<'a>]) -> Result<Self, Fault> {
        let mut sparse = limits::SPARSE_ELEMENTS;
        let open = |(index, accessor)| {
            Accessor::new(accessor, views, &mut sparse).at(format_args!("accessors[{index}]"))
        };
        document.accessors.iter().enumerate().map(open).collect::<Result<_, _>>().map(Self)
    }

    /// An accessor that has one of `shapes`.
    pub fn get(&self, index: Whole, shapes: &[Shape]) -> Result<&Accessor<'a>, Fault> {
        let accessor = index.of("accessors", &self.0)?;
        ensure!(
            shapes.contains(&accessor.shape),
            "accessors[{}].type: expected {}, found {}",
            index.get(),
            shapes.iter().map(|shape| shape.name()).collect::<Vec<_>>().join(" or "),
            accessor.shape.name()
        );
        Ok(accessor)
    }

    /// An accessor for [`Accessor::wholes`].
    pub fn unsigned(&self, index: Whole, shape: Shape) -> Result<&Accessor<'a>, Fault> {
        let accessor = self.get(index, &[shape])?;
        accessor.component.unsigned().at(format_args!("accessors[{}]", index.get()))?;
        Ok(accessor)
    }
}

impl<'a> Accessor<'a> {
    fn new(
        accessor: &schema::Accessor,
        views: &[View<'a>],
        sparse_budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let (count, shape) = (accessor.count.get(), accessor.shape);
        let component = Component::new(accessor.component_type)?;
        let size = shape.size(component);
        let dense = |view| Elements::new(views, view, accessor.byte_offset, size, count);
        let dense = accessor.buffer_view.map(dense).transpose()?;
        let sparse = |sparse| Self::sparse(sparse, views, size, count, sparse_budget).at("sparse");
        let sparse = accessor.sparse.as_ref().map(sparse).transpose()?;
        Ok(Self { count, shape, component, normalized: accessor.normalized, dense, sparse })
    }

    fn sparse(
        schema::Sparse { count, indices, values }: &schema::Sparse,
        views: &[View<'a>],
        size: usize,
        total: usize,
        budget: &mut Budget,
    ) -> Result<(Vec<u32>, Elements<'a>), Fault> {
        let count = count.get();
        let kind = Component::new(indices.component_type)?.unsigned()?;
        let indices =
            Elements::new(views, indices.buffer_view, indices.byte_offset, kind.size(), count)?;
        let values = Elements::new(views, values.buffer_view, values.byte_offset, size, count)?;
        budget.charge([count])?;
        let indices: Vec<u32> = (0..count).map(|at| kind.bits(indices.get(at))).collect();
        ensure!(indices.is_sorted_by(|a, b| a < b), "expected indices in rising order");
        if let Some(&last) = indices.last() {
            ensure!((last as usize) < total, "index {last} is beyond the {total} elements");
        }
        Ok((indices, values))
    }

    /// How many numbers an element has.
    pub fn width(&self) -> usize {
        let (columns, rows) = self.shape.columns_and_rows();
        columns * rows
    }

    /// An element as real numbers, with zero for any beyond its width.
    pub fn floats<const N: usize>(&self, index: usize) -> [f32; N] {
        self.wholes(index).map(|bits| self.component.float(bits, self.normalized))
    }

    /// The bits of each number of an element, with zero for any beyond its width.
    pub fn wholes<const N: usize>(&self, index: usize) -> [u32; N] {
        let replaced = self.sparse.as_ref().and_then(|(indices, values)| {
            indices.binary_search(&(index as u32)).ok().map(|at| values.get(at))
        });
        let element = replaced.or_else(|| self.dense.map(|dense| dense.get(index)));
        let mut numbers = [0; N];
        let parts = element.unwrap_or_default().chunks_exact(self.component.size());
        for (number, bytes) in numbers.iter_mut().zip(parts) {
            *number = self.component.bits(bytes);
        }
        numbers
    }
}

impl<'a> Elements<'a> {
    fn new(
        views: &[View<'a>],
        index: Whole,
        offset: Whole,
        size: usize,
        count: usize,
    ) -> Result<Self, Fault> {
        let view = index.of("bufferViews", views)?;
        let (index, offset, stride) = (index.get(), offset.get(), view.stride.unwrap_or(size));
        ensure!(stride >= size, "elements of {size} bytes overlap at a byteStride of {stride}");
        let span = |last: usize| last.saturating_mul(stride).saturating_add(size);
        let end = offset.saturating_add(count.checked_sub(1).map_or(0, span));
        let bytes = view.bytes.get(offset..end).ok_or_else(|| {
            let length = view.bytes.len();
            fault!("{count} elements need {end} bytes, but bufferViews[{index}] has {length}")
        })?;
        Ok(Self { bytes, stride, size })
    }

    fn get(self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..][..self.size]
    }
}

impl Component {
    fn new(code: Whole) -> Result<Self, Fault> {
        Ok(match code.get() {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            other => {
                return Err(fault!(
                    "componentType: expected 5120 to 5123, 5125 or 5126, found {other}"
                ));
            }
        })
    }

    fn unsigned(self) -> Result<Self, Fault> {
        let unsigned = matches!(self, Self::U8 | Self::U16 | Self::U32);
        ensure!(unsigned, "componentType: expected unsigned integers (5121, 5123 or 5125)");
        Ok(self)
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn bits(self, bytes: &[u8]) -> u32 {
        match self.size() {
            1 => bytes[0].into(),
            2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    fn float(self, bits: u32, normalized: bool) -> f32 {
        let (value, largest) = match self {
            Self::I8 => (f32::from(bits as i8), 127.0),
            Self::U8 => (bits as f32, 255.0),
            Self::I16 => (f32::from(bits as i16), 32_767.0),
            Self::U16 => (bits as f32, 65_535.0),
            Self::U32 => (bits as f32, u32::MAX as f32),
            Self::F32 => return f32::from_bits(bits),
        };
        if normalized { (value / largest).max(-1.0) } else { value }
    }
}

impl Shape {
    fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }

    fn columns_and_rows(self) -> (usize, usize) {
        match self {
            Self::Scalar => (1, 1),
            Self::Vec2 => (1, 2),
            Self::Vec3 => (1, 3),
            Self::Vec4 => (1, 4),
            Self::Mat2 => (2, 2),
            Self::Mat3 => (3, 3),
            Self::Mat4 => (4, 4),
        }
    }

    /// The bytes of an element. Each column of a matrix starts on a multiple of four.
    fn size(self, component: Component) -> usize {
        match self.columns_and_rows() {
            (1, rows) => rows * component.size(),
            (columns, rows) => columns * (rows * component.size()).next_multiple_of(4),
        }
    }
}
