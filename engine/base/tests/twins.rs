//! Lane maths equals its scalar twin on every tier, and the twins equal `f64` or published values.

use glam::{Quat, Vec3};
use linefill_base::lanes::{F32x8, LaneValue, Simd, U32x8};
use linefill_base::{AlignedVec, Random, StateHasher, Tier, dispatch, maths};

const AWKWARD: [f32; 12] =
    [0.0, -0.0, 1.0, -1.5, f32::NAN, f32::INFINITY, -f32::INFINITY, 3e9, -3e9, 1e-40, 0.5, 1e30];

/// Every pairing of awkward values, then ordinary ones.
fn operands() -> Vec<([f32; 8], [f32; 8])> {
    let mut random = Random::new(1);
    let mut pairs: Vec<_> = AWKWARD.iter().flat_map(|&a| AWKWARD.map(|b| (a, b))).collect();
    pairs.extend((0..4000).map(|_| (random.range(-99.0..99.0), random.range(-99.0..99.0))));
    let blocks = pairs.as_chunks::<8>().0.iter();
    blocks.map(|block| (block.map(|pair| pair.0), block.map(|pair| pair.1))).collect()
}

macro_rules! twins {
    ($($name:ident: |$a:ident, $b:ident| $lanes:expr, $scalar:expr;)*) => {$(
        #[test]
        fn $name() {
            for tier in Tier::available() {
                for (left, right) in operands() {
                    let got = dispatch!(tier, simd => {
                        let ($a, $b) = (F32x8::new(simd, left), F32x8::new(simd, right));
                        $lanes.to_array()
                    });
                    for ((got, $a), $b) in got.into_iter().zip(left).zip(right) {
                        let want: f32 = $scalar;
                        let same = got.to_bits() == want.to_bits() || got.is_nan() && want.is_nan();
                        assert!(same, "{tier}: {} and {} gave {got}, not {want}", $a, $b);
                    }
                }
            }
        }
    )*};
}

twins! {
    arithmetic_is_never_fused: |a, b| (a * b + a / b - b), a * b + a / b - b;
    min_has_one_answer: |a, b| a.min(b), maths::min(a, b);
    max_has_one_answer: |a, b| a.max(b), maths::max(a, b);
    clamp_removes_nan: |a, b| a.clamp(-1.0, b), maths::min(maths::max(a, -1.0), b);
    casts_saturate: |a, _b| a.to_i32().to_f32(), a as i32 as f32;
    unsigned_casts_round: |a, _b| (a.to_bits() & 0xfff0_0fff).to_f32(), (a.to_bits() & 0xfff0_0fff) as f32;
    floor_and_root_are_exact: |a, b| (a.floor() + b.sqrt()), a.floor() + b.sqrt();
    sine_matches: |a, _b| a.sin_cos().0, maths::sin_cos(a).0;
    cosine_matches: |a, _b| a.sin_cos().1, maths::sin_cos(a).1;
    atan2_matches: |a, b| a.atan2(b), maths::atan2(a, b);
}

#[test]
fn long_shifts_wrap_on_every_tier() {
    for tier in Tier::available() {
        let got = dispatch!(tier, simd => (U32x8::splat(simd, 3) << 33).to_array());
        assert_eq!(got, [3u32.wrapping_shl(33); 8]);
    }
}

#[test]
fn trigonometry_is_as_exact_as_stated() {
    let mut random = Random::new(2);
    for _ in 0..200_000 {
        let angle = random.range(-1.0..1.0) * [7.0, 10_000.0][random.below(2)];
        let (sin, cos) = maths::sin_cos(angle);
        assert!((f64::from(sin) - f64::from(angle).sin()).abs() < 2e-7, "sin {angle}");
        assert!((f64::from(cos) - f64::from(angle).cos()).abs() < 2e-7, "cos {angle}");
        let (y, x) = (random.range(-9.0..9.0), random.range(-9.0..9.0));
        let exact = f64::from(y).atan2(x.into());
        assert!((f64::from(maths::atan2(y, x)) - exact).abs() < 4e-7, "atan2 {y} {x}");
    }
    assert_eq!(maths::atan2(0.0, 0.0), 0.0);
}

#[inline(always)]
fn turn_twice<S: Simd>(simd: S, turns: &[[u32; 8]; 4], vectors: &mut [[u32; 8]; 3]) {
    let turn = Quat::load(simd, turns).normalize();
    let turned = (turn * turn) * Vec3::load(simd, vectors);
    Vec3::store(turned.cross(turned + Vec3::X).clamp_length_max(2.0), vectors);
}

#[test]
fn vectors_and_quaternions_agree_with_glam() {
    let mut random = Random::new(3);
    let mut vector = || Vec3::from_array([(); 3].map(|()| random.range(-3.0..3.0)));
    let cases = [(); 8].map(|()| (Quat::from_scaled_axis(vector()), vector()));
    for tier in Tier::available() {
        let (mut turns, mut vectors) = ([[0; 8]; 4], [[0; 8]; 3]);
        for (lane, (turn, vector)) in cases.into_iter().enumerate() {
            turn.write(&mut turns, lane);
            vector.write(&mut vectors, lane);
        }
        dispatch!(tier, simd => turn_twice(simd, &turns, &mut vectors));
        for (lane, (turn, vector)) in cases.into_iter().enumerate() {
            let want = (turn * (turn * vector)).cross(Vec3::X).clamp_length_max(2.0);
            assert!(Vec3::read(&vectors, lane).abs_diff_eq(want, 1e-5), "{tier} lane {lane}");
        }
    }
}

#[test]
fn random_numbers_are_splitmix64() {
    let mut random = Random::new(1_234_567);
    assert_eq!([random.bits(), random.bits()], [6457827717110365317, 3203168211198807973]);
}

#[test]
fn the_hash_tells_zeros_apart_but_not_nans() {
    let hash = |value| {
        let mut hasher = StateHasher::new();
        hasher.float(value);
        hasher.finish()
    };
    assert_ne!(hash(0.0), hash(-0.0));
    assert_eq!(hash(f32::NAN), hash(f32::from_bits(0xffc0_0001)));
}

#[test]
fn an_aligned_buffer_keeps_its_line_and_contents_as_it_grows() {
    let mut buffer = AlignedVec::from(&[[1u8, 2, 3]][..]);
    for len in [2, 100, 100_000] {
        buffer.reuse(len);
        assert_eq!(buffer.as_ptr() as usize % 64, 0);
        assert_eq!((buffer.len(), buffer[0], buffer[len - 1]), (len, [1, 2, 3], [0; 3]));
    }
}

#[test]
fn tiers_are_read_by_name_and_a_missing_one_is_explained() {
    for tier in Tier::available() {
        assert_eq!(tier.name().parse::<Tier>().unwrap(), tier);
    }
    let foreign = if cfg!(target_arch = "x86_64") { "neon" } else { "avx2" };
    assert!(foreign.parse::<Tier>().unwrap_err().to_string().contains("cannot run"));
    assert!("mmx".parse::<Tier>().unwrap_err().to_string().contains("auto, scalar"));
}

#[test]
fn a_direction_is_a_unit_vector_whose_angle_comes_back() {
    for step in -30..=30 {
        let (angle, exact) = (step as f32 * 0.1, f64::from(step as f32 * 0.1));
        let way = maths::direction(angle);
        assert!((f64::from(way.x) - exact.cos()).hypot(f64::from(way.y) - exact.sin()) < 4e-7);
        assert!((maths::angle_of(way * 7.0) - angle).abs() < 1e-6, "{angle}");
    }
}

#[test]
fn bytes_hash_alike_at_once_and_in_pieces() {
    let bytes = Vec::from_iter((0..3000_u32).map(|at| (at * 7) as u8));
    for length in [0, 3, 17, 240, 241, 3000] {
        let mut hasher = StateHasher::new();
        bytes[..length].chunks(13).for_each(|piece| hasher.bytes(piece));
        assert_eq!(StateHasher::of(&bytes[..length]), hasher.finish());
    }
}
