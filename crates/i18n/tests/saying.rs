//! What comes out of `say!` and `helper_notice`.

use guide_i18n::{helper_notice, say, set_language};
use guide_protocol::conversation::Fault;
use guide_protocol::notice::HelperNotice;
use guide_protocol::preferences::Language;
use guide_protocol::settings::Engine;
use guide_tasks::files::ImportError;

#[test]
fn a_number_chooses_the_wording() {
    assert_eq!(say!("outline-table", rows = 1, names = "Date"), "A table of 1 row: Date");
    assert_eq!(say!("outline-table", rows = 1200, names = "Date"), "A table of 1200 rows: Date");
    for recording in [0, 2] {
        let error = ImportError::BadStep { recording, step: 3 };
        assert_eq!(say!("import-bad-step", recording = recording, step = 3), error.to_string());
    }
}

#[test]
fn an_argument_is_only_ever_text() {
    set_language(Language::Ja);
    assert_eq!(say!("quoted", words = "{ panel-name } { $words }"), "「{ panel-name } { $words }」");
}

#[test]
fn a_notice_of_the_helpers_is_translated_with_the_part_that_varies() {
    set_language(Language::Ko);
    assert_eq!(helper_notice(&HelperNotice::BadRate), "읽는 속도는 50%~200% 사이에서 선택하세요.");
    assert_eq!(helper_notice(&HelperNotice::Connected { engine: Engine::Gemini }), "Gemini에 연결했습니다.");
    assert_eq!(helper_notice(&HelperNotice::Connected { engine: Engine::Compatible }), "내 서버에 연결했습니다.");
    assert_eq!(
        helper_notice(&HelperNotice::NothingSaved { fault: Fault::CutShort }),
        "아무것도 저장하지 않았습니다. 답변이 중간에 끊겼습니다. 다시 질문하세요."
    );
}

#[test]
fn a_notice_is_in_english_until_a_language_is_set() {
    assert_eq!(helper_notice(&HelperNotice::Connected { engine: Engine::Gemini }), "Gemini is connected.");
}
