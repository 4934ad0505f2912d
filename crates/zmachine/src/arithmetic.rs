//! The sums that take more than an operator (Standard §2). Words are signed where it matters.

#[inline(always)]
pub fn divide(dividend: u16, divisor: u16) -> Option<u16> {
    Some((dividend as i16).wrapping_div(non_zero(divisor)?) as u16)
}

#[inline(always)]
pub fn remainder(dividend: u16, divisor: u16) -> Option<u16> {
    Some((dividend as i16).wrapping_rem(non_zero(divisor)?) as u16)
}

#[inline(always)]
fn non_zero(divisor: u16) -> Option<i16> {
    (divisor != 0).then_some(divisor as i16)
}

#[inline(always)]
pub fn logical_shift(value: u16, places: u16) -> u16 {
    shift(value.into(), places)
}

#[inline(always)]
pub fn arithmetic_shift(value: u16, places: u16) -> u16 {
    shift((value as i16).into(), places)
}

/// Past 15 places the Standard leaves the result open; here every bit is shifted out.
#[inline(always)]
fn shift(value: i32, places: u16) -> u16 {
    let places = (places as i16).clamp(-16, 16);
    (if places >= 0 { value << places } else { value >> -places }) as u16
}
