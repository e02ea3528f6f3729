//! Which kinds of body can meet.

/// One of 32 kinds of body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layer(u8);

impl Layer {
    /// How many layers there are.
    pub const COUNT: usize = 32;
    /// Layer 0.
    pub const DEFAULT: Self = Self(0);

    /// The layer with this number. Panics from [`COUNT`](Self::COUNT) up.
    pub const fn new(number: u32) -> Self {
        assert!(number < Self::COUNT as u32, "layers are numbered from 0 to 31");
        Self(number as u8)
    }

    /// Its number.
    #[inline]
    pub const fn number(self) -> u32 {
        self.0 as u32 % Self::COUNT as u32
    }

    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        1 << self.number()
    }
}

/// For each two layers, whether their bodies collide. It is always symmetric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerMatrix([u32; Layer::COUNT]);

impl LayerMatrix {
    /// Everything collides with everything. This is the default.
    pub const ALL: Self = Self([u32::MAX; Layer::COUNT]);
    /// Nothing collides.
    pub const NONE: Self = Self([0; Layer::COUNT]);

    /// The same matrix, with `a` and `b` colliding or not.
    #[must_use]
    pub const fn with(mut self, a: Layer, b: Layer, collide: bool) -> Self {
        self.0[a.0 as usize] = self.row(a) & !b.bit() | (collide as u32 * b.bit());
        self.0[b.0 as usize] = self.row(b) & !a.bit() | (collide as u32 * a.bit());
        self
    }

    /// Whether `a` and `b` collide.
    pub const fn collide(&self, a: Layer, b: Layer) -> bool {
        self.row(a) & b.bit() != 0
    }

    pub(crate) const fn rows(&self) -> [u32; Layer::COUNT] {
        self.0
    }

    /// A bit for each layer that `layer` collides with.
    #[inline]
    pub const fn row(&self, layer: Layer) -> u32 {
        self.0[layer.number() as usize]
    }
}

impl Default for LayerMatrix {
    fn default() -> Self {
        Self::ALL
    }
}
