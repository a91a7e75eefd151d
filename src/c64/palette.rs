//! The video chip's sixteen colours. It makes them as an analogue signal, so every RGB palette is
//! somebody's measurement: both of the usual ones here are Philip "Pepto" Timmermann's.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour(u8);

impl Colour {
    pub const BLACK: Self = Self(0);
    pub const WHITE: Self = Self(1);
    pub const RED: Self = Self(2);
    pub const CYAN: Self = Self(3);
    pub const PURPLE: Self = Self(4);
    pub const BLUE: Self = Self(6);
    pub const YELLOW: Self = Self(7);
    pub const GREY: Self = Self(12);

    /// Only the low four bits count, as in the machine's colour memory.
    pub const fn new(number: u8) -> Self {
        Self(number & 15)
    }

    pub const fn number(self) -> u8 {
        self.0
    }
}

/// The colours in order, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette(pub [u32; 16]);

#[rustfmt::skip]
impl Palette {
    pub const COLODORE: Self = Self([
        0x000000, 0xFFFFFF, 0x813338, 0x75CEC8, 0x8E3C97, 0x56AC4D, 0x2E2C9B, 0xEDF171,
        0x8E5029, 0x553800, 0xC46C71, 0x4A4A4A, 0x7B7B7B, 0xA9FF9F, 0x706DEB, 0xB2B2B2,
    ]);
    pub const PEPTO: Self = Self([
        0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43, 0x352879, 0xB8C76F,
        0x6F4F25, 0x433900, 0x9A6759, 0x444444, 0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595,
    ]);
    /// After Okabe and Ito's set: colours that meet on screen differ in lightness as well as hue.
    pub const COLOUR_BLIND_SAFE: Self = Self([
        0x000000, 0xFFFFFF, 0xD55E00, 0x56B4E9, 0xF5A623, 0x009E73, 0x00468C, 0xD9B100,
        0xE69F00, 0x553800, 0xCC79A7, 0x4A4A4A, 0x7B7B7B, 0x9FE8D0, 0x0072B2, 0xB2B2B2,
    ]);
}

impl Palette {
    pub fn rgb(&self, colour: Colour) -> [u8; 3] {
        self.table()[usize::from(colour.0)]
    }

    pub fn nearest(&self, rgb: [u8; 3]) -> Colour {
        let distance = |own: [u8; 3]| own.iter().zip(rgb).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
        (0..)
            .zip(self.table())
            .min_by_key(|&(_, own)| distance(own))
            .map_or(Colour::BLACK, |(number, _)| Colour(number))
    }

    pub fn table(&self) -> [[u8; 3]; 16] {
        self.0.map(u32::to_be_bytes).map(|[_, red, green, blue]| [red, green, blue])
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::COLODORE
    }
}
