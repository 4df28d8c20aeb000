//! What is masked in plain text, and what stays. Keys are put together at run time, so that this
//! file holds nothing shaped like one.

use fastrand::Rng;
use guide_page::sanitize::{Address, Clean, MASK, mask_secrets};

/// Each secret stands between `«` and `»`. A `¦` is dropped.
#[track_caller]
fn check(cases: &[&str]) {
    let wrong = cases.iter().filter_map(|case| {
        let case = case.replace('¦', "");
        let parts = case.split(['«', '»']).enumerate();
        let expected: String = parts.map(|(at, part)| if at % 2 == 1 { MASK } else { part }).collect();
        let masked = mask_secrets(&case.replace(['«', '»'], ""));
        (masked != expected).then_some((case, masked))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn the_keys_of_known_services_are_masked_even_when_they_do_not_look_random() {
    check(&[
        "Storage id «AK¦IAMADEUPFORTESTING», created today",
        "Retyped as «AS¦IAMADEUPF0RTEST1NG»",
        "Revoke «gh¦p_MADEUPFORTESTINGONLYmadeupfortesting».",
        "キーは«sk_¦live_MADEUPFORTESTING»です",
        "heroku_key = \"«12345678-¦abcd-abcd-abcd-123456789abc»\"",
        "gh¦p_XXXXXXXXXXXXXXXXXX¦XXXXXXXXXXXXXXXXXX is a placeholder",
    ]);
}

#[test]
fn web_tokens_private_keys_and_passwords_in_urls_are_masked() {
    check(&[
        "postgres://app:«swordfish»@db.example:5432/shop and https://db.example:5432/@me",
        "Signed in with «ey¦JhbGciOiJub25lIn0.e30.abc».",
        "-----BEGIN RSA PRI¦VATE KEY----- «AAAAAAAAAAAAAAAAAAAA AA==» -----END RSA PRI¦VATE KEY-----",
        "-----BEGIN PRI¦VATE KEY----- «AAAAAAAAAAAAAAAAAAAA AA»",
        "The file starts with -----BEGIN PRI¦VATE KEY----- and is in your home folder",
    ]);
}

#[test]
fn cards_and_ibans_are_masked_when_their_check_digits_hold() {
    check(&[
        "Visa «4111 1111 1111 1111» 12/27",
        "«5555-5555-5555-4444», «3782 822463 10005» and «4111111111111111»",
        "«4111\u{A0}1111\u{A0}1111\u{A0}1111»",
        "4111 1111 1111 1112",
        "Order no. 4111111111111111 and 0.4111111111111111",
        "Pay «DE89 3704 0044 0532 0130 00» EUR or «GB82WEST12345698765432».",
        "Pay DE88 3704 0044 0532 0130 00",
    ]);
}

#[test]
fn a_label_makes_its_value_secret() {
    check(&[
        "Account number: «12345678» (current)",
        "Sort code «20-00-00», account no. «31926819»",
        "Routing number (ACH)\n«021000021»",
        "Your SSN is «078-05-1120».",
        "National Insurance number\t«QQ 12 34 56 C»",
        "CPF: «123.456.789-09»",
        "口座番号：«1234567»",
        "Password: «swordfish»",
        "Temporary password «Tr0ub4dor&3» expires soon",
        "DB_PASSWORD=«hunter2» and {\"accessToken\": \"«abc123def»\"}",
        "API key\n«123e4567-¦e89b-12d3-a456-426614174000»",
        "CVV: «123»",
        "Recovery phrase: «oak elm ash fir yew bay box fig gum lime palm pine»",
    ]);
}

#[test]
fn a_password_may_have_any_shape() {
    check(&[
        "Password: «-vB8!qe4Lw2»",
        "Password: «{k9Xw<2Rq»",
        "Password\n«Gravel-Unfold-Shimmer-Ozone»",
        "Password: «Xk4'pW9zLq7m»",
        "PASSWORT: «Grüße-Köln-2291»",
        "App password: «fgrt wnxk lpdz ycmb»",
        "Passphrase: «pale otter under marble»",
        "PGPASSWORD=«Willow3!bay» psql -h db",
        "curl -u ana:«swordfish» https://shop.example",
        "パスワード：«ｓａｋｕｒａ２９»です",
    ]);
}

#[test]
fn what_a_person_pastes_is_masked_and_what_they_ask_is_not() {
    check(&[
        "my password is «swordfish» and it does not work",
        "my pin is «4821», where do I enter it?",
        "mein Passwort ist «Birke2841»",
        "where do I paste «sk-¦proj-madeupfortestingonly»?",
        "I got the code «482913», where do I enter it",
        "is «gospel hammer island jungle kitten ladder magnet napkin oyster pepper quantum rabbit» mine?",
        "Backup codes:\n«4821 9936»\n«7715 0284»\nask Ana for more",
        "where do I change my password",
        "how do I reset my pin 2 factor",
        "my password is wrong",
        "my password is not working",
        "where can the user change their email address and phone number today please",
        "where is the api key for project 20481",
        "find my verification code from 2025",
    ]);
}

#[test]
fn an_authenticators_key_needs_no_label() {
    check(&[
        "Type «mzq4 k7rd x2pw ht5n b3vc j6ya fe2s lu7g» into the app",
        "«KQ4XT7RDW2PMHZ5N»",
        "FY23 FY24 FY25 FY26, 10px 12px 14px 16px, i386 i486 i686 ia64",
    ]);
}

#[test]
fn a_key_is_masked_over_all_its_lines() {
    for (text, expected) in [
        ("Id\nq7Zk2Wm9Rt4V\nb8Np3xJ6Yc5H\nd2Lw\nCopy", "Id\n•••\n\n\nCopy"),
        ("q7Zk2Wm9Rt4Vb8Np3xJ6Yc5H\nd2Lw9Ks\nProduction", "•••\n\nProduction"),
        ("q7Zk2Wm9Rt4Vb8Np3xJ6Yc5H\n2026-03-14", "•••\n2026-03-14"),
    ] {
        assert_eq!(mask_secrets(text), expected);
    }
}

#[test]
fn a_hash_stays_when_the_page_says_that_it_is_one() {
    check(&["commit 9fceb02d0ae598e95dc9¦70b74767f19372d61af8", "«9fceb02d0ae598e95dc9¦70b74767f19372d61af8»"]);
}

#[test]
fn ordinary_text_stays() {
    check(&[
        "Order 112-3456789-1234567, ORD-2026-00012345, parcel 1Z999AA10123456784, ISBN 9780306406157",
        "Call +44 20 7946 0958 or (555) 010-4477 before 2026-12-25T10:30:00Z to pay $1,234,567.89",
        "Version 3.12.0rc1 for x86_64-unknown-linux-gnu, cp312-cp312-manylinux_2_17_x86_64.whl",
        "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 PyUnicode_AsUTF8AndSize getElementsByTagNameNS XMLHttpRequestUpload",
        "CryptAcquireContextW2 glCompressedTexSubImage2D /api/v3/pet/findByStatus sha512WithRSAEncryption",
        "AWSLambdaVPCAccessExecutionRole RTCDTMFToneChangeEvent ISO8601DateFormatter sk_ASN1_UTF8STRING_find CGColorSpaceCreateDeviceRGB",
        "Request 123e4567-e89b-12d3-a456-426614174000",
        "Account 2026-01-15, account 1234.56, Account settings, Account 2 of 3",
        "Password: required",
        "Password: must have 8 characters",
        "Password\nForgot it?",
        "Password 12/03/2026",
        "token: string, api_key=YOUR_API_KEY, secret: ${SECRET_2024}, token = lexer.next2()",
        "Spin 12345 and Martin 1234567",
        "Pin 2027 roadmap",
        "Ein 500000 Euro Kredit",
        "Season pass 2027-Q3",
    ]);
}

#[test]
fn lines_stay_lines() {
    let text = ["a\n-----BEGIN PRI", "VATE KEY-----\nAAAAAAAAAAAAAAAAAAAA\nAA==\n-----END\r\n  b"].concat();
    assert!(mask_secrets(&text).ends_with("-----\n•••\n\n-----END\r\n  b"));
}

#[test]
fn no_limit_leaves_half_a_secret() {
    for limit in 0..40 {
        assert!(!Clean::new("Card 4111 1111\u{200B} 1111 1111 on file", limit).contains(char::is_numeric));
    }
}

#[test]
fn an_address_is_masked_too() {
    let address = Address::parse("https://bank.example/cards/4111111111111111/limits").unwrap();
    assert_eq!(address.to_string(), "https://bank.example/cards/•••/limits");
}

#[test]
fn an_address_that_notes_were_stored_under_stays_as_it_was() {
    for path in ["/account/12345678", "/pin/4821", "/detail/cjpalhdlnbpafiamejdnhcphjbkeiagm", "/r/kq4xtrdwpmhzbn5c"] {
        assert_eq!(&*Address::parse(&format!("https://app.example{path}")).unwrap().path, path);
    }
}

#[test]
fn nearly_every_random_token_is_masked_with_no_label() {
    const BASE64: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/";
    let mut rng = Rng::with_seed(1);
    for (symbols, length, fewest) in [(16, 32, 990), (36, 32, 990), (62, 24, 980), (62, 40, 990), (64, 40, 990)] {
        let mut token = || (0..length).map(|_| char::from(BASE64.as_bytes()[rng.usize(..symbols)])).collect::<String>();
        let masked = (0..1000).filter(|_| mask_secrets(&token()).replace(MASK, "").len() <= 4).count();
        assert!(masked >= fewest, "{length} of {symbols} symbols: {masked} in 1000");
    }
}
