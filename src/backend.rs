//! Which vector instructions to use, chosen at run time.

use fearless_simd::{Level, prelude::*, u8x16};
use std::{fmt, sync::OnceLock};

/// Runs `$body` with the token for this level. Unlike the crate's own macro, it compiles the body
/// only for the levels that a `Backend` can hold.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512($simd) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2($simd) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            #[cfg(target_arch = "x86_64")]
            Level::Sse4_2($simd) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            #[cfg(not(target_arch = "x86_64"))]
            level => fearless_simd::dispatch!(level, $simd => $body),
            #[cfg(target_arch = "x86_64")]
            _ => unreachable!("no backend has this level"),
        }
    };
}
pub(crate) use dispatch;

/// `std::array::from_fn` for bytes, but worked out by the compiler on every target.
macro_rules! pattern {
    (|$place:ident| $byte:expr) => {
        const {
            let (mut bytes, mut $place) = ([0; _], 0usize);
            while $place < bytes.len() {
                bytes[$place] = $byte as u8;
                $place += 1;
            }
            bytes
        }
    };
}
pub(crate) use pattern;

/// A vector with these bytes in each of its 16-byte lanes.
#[inline(always)]
pub(crate) fn lanes<S: Simd, V: SimdBase<S, Block = u8x16<S>>>(simd: S, lane: [u8; 16]) -> V {
    V::block_splat(u8x16::load_array(simd, lane))
}

/// A vector whose every lane holds the first 16 of the bytes that are given for it.
#[inline(always)]
pub(crate) fn by_lanes<'a, S: Simd>(simd: S, bytes: impl Fn(usize) -> &'a [u8]) -> S::u8s {
    let mut vector = S::u8s::splat(simd, 0);
    for (index, lane) in vector.as_mut_slice().chunks_exact_mut(16).enumerate() {
        lane.copy_from_slice(&bytes(index)[..16]);
    }
    vector
}

/// A set of vector instructions that this processor has, or none. All give the same results.
///
/// The default is the one named by the environment variable [`Backend::VARIABLE`], if it is
/// available, and otherwise the fastest.
///
/// ```
/// use squid_bingo::{Backend, Options};
///
/// for backend in Backend::available() {
///     let outcome = Options::new().backend(backend).solve(b"1,2\n\n1 2\n3 4\n")?;
///     assert_eq!(outcome.first().unwrap().score(), 14, "{}", backend.name());
/// }
/// # Ok::<(), squid_bingo::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Backend {
    name: &'static str,
    pub(crate) level: Option<Level>,
}

impl Backend {
    /// No vector code: one byte at a time.
    pub const PORTABLE: Self = Self { name: "portable", level: None };

    /// The environment variable that overrides the default. It is read once.
    pub const VARIABLE: &str = "SQUID_BINGO_BACKEND";

    /// Those that work here, fastest first. The last is [`Backend::PORTABLE`].
    pub fn available() -> Vec<Self> {
        let levels: &[(&str, Option<Level>)] = &[
            #[cfg(target_arch = "x86_64")]
            ("avx512", Level::new().as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", Level::new().as_avx2().map(Level::Avx2)),
            #[cfg(target_arch = "x86_64")]
            ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", Level::new().as_neon().map(Level::Neon)),
            // WebAssembly cannot ask at run time: it has them if it was built for them.
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", Level::new().as_wasm_simd128().map(Level::WasmSimd128)),
        ];
        let present = levels.iter().filter(|(_, level)| level.is_some());
        present.map(|&(name, level)| Self { name, level }).chain([Self::PORTABLE]).collect()
    }

    /// `avx512`, `avx2`, `sse4.2`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for Backend {
    fn default() -> Self {
        static CHOSEN: OnceLock<Backend> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let wanted = std::env::var(Self::VARIABLE).unwrap_or_default();
            let available = Self::available();
            *available.iter().find(|backend| backend.name == wanted).unwrap_or(&available[0])
        })
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
