//! Card numbers and IBANs. Their check digits tell them from other long numbers.

use std::ops::Range;

use super::scan::{is_group_gap, run_end, runs};

/// How a card's digits are grouped when they are not written in one piece. Longest first.
const CARD_LAYOUTS: [&[usize]; 4] = [&[4, 4, 4, 4, 3], &[4, 4, 4, 4], &[4, 6, 5], &[4, 6, 4]];
/// One number in ten passes Luhn's check by chance, so these words before it count for more.
const NOT_A_CARD: [&str; 6] = ["order", "invoice", "tracking", "reference", "serial", "ticket"];

/// Each country that has IBANs, with their length.
const IBAN_LENGTHS: &str = "AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BI27 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DJ27 \
    DK18 DO28 EE20 EG29 ES24 FI18 FK18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HN28 HR21 HU28 IE22 IL23 IQ23 IS26 IT27 \
    JO30 KW30 KZ20 LB28 LC32 LI21 LT20 LU20 LV21 LY25 MC27 MD24 ME22 MK19 MN20 MR27 MT31 MU30 NI28 NL18 NO15 OM23 PK24 \
    PL28 PS29 PT25 QA29 RO24 RS22 RU33 SA24 SC31 SD18 SE24 SI19 SK24 SM27 SO23 ST25 SV28 TL23 TN24 TR26 UA29 VA22 VG24 \
    XK20 YE30";

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    for digits in runs(text, |b| b.is_ascii_digit()) {
        found.extend(card(text, digits.clone()));
        found.extend(digits.start.checked_sub(2).and_then(|start| iban(text, start)));
    }
}

fn card(text: &str, first: Range<usize>) -> Option<Range<usize>> {
    let is_card = |&end: &usize| {
        let digits: Vec<u8> = text[first.start..end].bytes().filter(u8::is_ascii_digit).map(|b| b - b'0').collect();
        has_issuer(&digits) && passes_luhn(&digits)
    };
    let end = match first.len() {
        4 => CARD_LAYOUTS.iter().filter_map(|layout| groups_end(text, first.end, &layout[1..])).find(is_card),
        14..=19 => Some(first.end).filter(is_card).filter(|_| !is_other_number(&text[..first.start])),
        _ => None,
    };
    Some(first.start..end?)
}

fn groups_end(text: &str, mut end: usize, lengths: &[usize]) -> Option<usize> {
    for &length in lengths {
        let gap: usize = text[end..].chars().take(3).take_while(|&c| is_group_gap(c)).map(char::len_utf8).sum();
        let start = end + gap;
        end = run_end(text, start, |b| b.is_ascii_digit());
        if end - start != length {
            return None;
        }
    }
    Some(end)
}

/// The digits after a decimal point, or a number that is said to be something else.
fn is_other_number(before: &str) -> bool {
    let is_fraction = matches!(before.as_bytes(), [.., b'0'..=b'9', b'.']);
    let near = before[before.floor_char_boundary(before.len().saturating_sub(24))..].to_ascii_lowercase();
    let mut words = near.rsplit(|c: char| !c.is_alphanumeric());
    let label = words.find(|word| !matches!(*word, "" | "id" | "no" | "number"));
    is_fraction || label.is_some_and(|label| NOT_A_CARD.contains(&label))
}

fn has_issuer(digits: &[u8]) -> bool {
    matches!(
        (digits, digits.len()),
        ([3, 4 | 7, ..], 15)
            | ([3, 0 | 6 | 8 | 9, ..], 14 | 16)
            | ([2, 2..=7, ..], 16)
            | ([3, 5, ..] | [4..=6, ..], 16 | 19)
    )
}

fn passes_luhn(digits: &[u8]) -> bool {
    let weighed = digits.iter().rev().zip([1, 2].into_iter().cycle()).map(|(&digit, by)| u32::from(digit) * by);
    weighed.map(|product| product / 10 + product % 10).sum::<u32>().is_multiple_of(10)
}

fn iban(text: &str, start: usize) -> Option<Range<usize>> {
    let country = text.get(start..start + 2).filter(|code| code.bytes().all(|b| b.is_ascii_alphabetic()))?;
    let entry = IBAN_LENGTHS.as_bytes().chunks(5).find(|entry| entry[..2].eq_ignore_ascii_case(country.as_bytes()))?;
    let length = usize::from(entry[2] - b'0') * 10 + usize::from(entry[3] - b'0');
    let printed = text[start..].char_indices().take(2 * length).filter(|&(_, c)| !is_group_gap(c)).take(length);
    let (places, mut values): (Vec<usize>, Vec<u32>) = printed.map_while(|(at, c)| Some((at, c.to_digit(36)?))).unzip();
    let end = start + places.get(length - 1)? + 1;
    values.rotate_left(4);
    let remainder = values.iter().fold(0, |rest, &value| (rest * if value < 10 { 10 } else { 100 } + value) % 97);
    (remainder == 1).then_some(start..end)
}
