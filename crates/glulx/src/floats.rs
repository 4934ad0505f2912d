//! Floating-point instructions. A double is two operands: read high word first, and stored low first.

use crate::execute::Outcome::{self, Branch, Pair, Value};
use crate::instruction::MAX_OPERANDS;
use crate::opcodes::Opcode::{self, *};

/// `opcode` must be a floating-point instruction.
pub fn perform(opcode: Opcode, values: &[u32; MAX_OPERANDS]) -> Outcome {
    let [a, b, c] = [0, 1, 2].map(|at| f32::from_bits(values[at]));
    let [x, y, z] =
        [0, 2, 4].map(|at| f64::from_bits(u64::from(values[at]) << 32 | u64::from(values[at + 1])));
    let is_near_float = || is_near(a.into(), b.into(), (a - b).into(), c.into());
    match opcode {
        NumToF => float(values[0] as i32 as f32),
        FToNumZ => integer(a.into(), a.is_sign_negative()),
        FToNumN => integer(a.round().into(), a.is_sign_negative()),
        Ceil => float(a.ceil()),
        Floor => float(a.floor()),
        FAdd => float(a + b),
        FSub => float(a - b),
        FMul => float(a * b),
        FDiv => float(a / b),
        FMod => Pair(bits_of(a % b), bits_of(((a - a % b) / b).copysign(a / b))),
        Sqrt => float(a.sqrt()),
        Exp => float(a.exp()),
        Log => float(a.ln()),
        Pow => float(a.powf(b)),
        Sin => float(a.sin()),
        Cos => float(a.cos()),
        Tan => float(a.tan()),
        ASin => float(a.asin()),
        ACos => float(a.acos()),
        ATan => float(a.atan()),
        ATan2 => float(a.atan2(b)),
        JFeq => Branch(is_near_float()),
        JFne => Branch(!is_near_float()),
        JFlt => Branch(a < b),
        JFle => Branch(a <= b),
        JFgt => Branch(a > b),
        JFge => Branch(a >= b),
        JIsNan => Branch(a.is_nan()),
        JIsInf => Branch(a.is_infinite()),

        NumToD => double((values[0] as i32).into()),
        DToNumZ => integer(x, x.is_sign_negative()),
        DToNumN => integer(x.round(), x.is_sign_negative()),
        FToD => double(a.into()),
        DToF => float(x as f32),
        DCeil => double(x.ceil()),
        DFloor => double(x.floor()),
        DAdd => double(x + y),
        DSub => double(x - y),
        DMul => double(x * y),
        DDiv => double(x / y),
        DModR => double(x % y),
        DModQ => double(((x - x % y) / y).copysign(x / y)),
        DSqrt => double(x.sqrt()),
        DExp => double(x.exp()),
        DLog => double(x.ln()),
        DPow => double(x.powf(y)),
        DSin => double(x.sin()),
        DCos => double(x.cos()),
        DTan => double(x.tan()),
        DASin => double(x.asin()),
        DACos => double(x.acos()),
        DATan => double(x.atan()),
        DATan2 => double(x.atan2(y)),
        JDeq => Branch(is_near(x, y, x - y, z)),
        JDne => Branch(!is_near(x, y, x - y, z)),
        JDlt => Branch(x < y),
        JDle => Branch(x <= y),
        JDgt => Branch(x > y),
        JDge => Branch(x >= y),
        JDIsNan => Branch(x.is_nan()),
        JDIsInf => Branch(x.is_infinite()),
        _ => unreachable!("{opcode:?} is for the caller"),
    }
}

/// Processors differ in the NaN that they give, and a game must go the same way on all.
fn bits_of(value: f32) -> u32 {
    if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() }
}

fn float(value: f32) -> Outcome {
    Value(bits_of(value))
}

fn double(value: f64) -> Outcome {
    let bits = if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() };
    Pair(bits as u32, (bits >> 32) as u32)
}

/// What is out of range, or is no number, gives the end of the range that has its sign.
fn integer(value: f64, is_negative: bool) -> Outcome {
    let end = if is_negative { i32::MIN } else { i32::MAX };
    Value(if value.is_nan() { end } else { value as i32 } as u32)
}

fn is_near(a: f64, b: f64, difference: f64, tolerance: f64) -> bool {
    match a.is_infinite() && b.is_infinite() {
        true => a == b && !tolerance.is_nan(),
        false => difference.abs() <= tolerance.abs(),
    }
}
