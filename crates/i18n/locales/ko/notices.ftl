share-button = Browser Guide 툴바 버튼
share-button-or-keys = { $keys } 키 또는 Browser Guide 툴바 버튼
press-to-share = 여기서 계속하려면 { $button }을 누르세요.
tab-unshared = 이 탭은 공유되지 않았습니다
tab-unshared-advice = 이 탭에 대해 질문하려면 { $button }을 누르세요.
tab-left = 이 탭이 { $site } 사이트를 벗어났습니다
tab-left-advice = 새 사이트를 공유하려면 { $button }을 누르세요.
tab-file = 가이드가 이 파일을 읽을 수 없습니다
tab-file-advice = 확장 프로그램 세부정보에서 “파일 URL에 대한 액세스 허용”을 켠 다음 { $button }을 누르세요.
tab-unreadable = 가이드가 이 페이지를 읽을 수 없습니다
tab-unreadable-advice = 새로고침하세요. 웹 스토어, 오류 화면, PDF라면 일반 웹페이지로 이동하세요.
tab-blocked = 이 사이트에서는 가이드가 실행되지 않습니다
tab-blocked-advice = 바꾸려면 설정의 목록에서 이 사이트를 빼세요.
tab-restricted = 브라우저가 이 페이지에서 확장 프로그램을 차단합니다
tab-restricted-advice = 일반 웹페이지로 이동한 다음 { $button }을 누르세요.
kept-all-sites = 모든 사이트
kept-for-frames = { $site }(다른 페이지 안에서만)
offer-frames = 이 페이지의 일부는 { $site }에서 가져온 것이어서 가이드가 읽을 수 없습니다. 허용해도 그 사이트 자체의 탭은 공유되지 않습니다.
offer-frames-allow = 페이지 안의 { $site } 허용
kept-with-subdomains = { $domain } 및 하위 도메인
not-a-site = 사이트 주소가 아닙니다. bank.example 형식으로 입력하세요.
sandboxed-page = 샌드박스 페이지여서 카드에 버튼이 없습니다. 이 패널의 버튼을 사용하세요.

voice-listening = 듣는 중…
voice-still-listening = 계속 듣는 중…
voice-transcribing = 말을 글로 옮기는 중…
voice-escape = Esc 키를 누르면 취소됩니다.
voice-send = 보내려면 패널의 버튼을, 취소하려면 Esc 키를 누르세요.
voice-send-keys = 보내려면 { $keys } 키를, 취소하려면 Esc 키를 누르세요.
voice-cancel = 취소
reminder-send = 마이크가 아직 켜져 있습니다. 보내려면 패널의 버튼을, 취소하려면 Esc 키를 누르세요.
reminder-send-keys = 마이크가 아직 켜져 있습니다. 보내려면 { $keys } 키를, 취소하려면 Esc 키를 누르세요.
reminder-muted = 마이크에서 소리가 들어오지 않습니다. 음소거 상태인지 확인하세요.
reminder-nothing-heard = 아직 말소리가 들리지 않습니다. 말하거나 Esc 키를 눌러 취소하세요.
voice-no-microphone = 마이크를 찾지 못했습니다. 연결한 뒤 다시 시도하거나 질문을 입력하세요.
voice-microphone-failed = 마이크에서 소리가 전달되지 않습니다. 연결과 권한, 다른 곳에서 사용 중인지 확인한 뒤 다시 시도하세요.
voice-no-model = 음성 모델이 아직 이 컴퓨터에 없습니다. 다운로드하려면 터미널에서 다음을 실행하세요:
voice-damaged-model = 음성 모델이 손상되었습니다. 교체하려면 터미널에서 다음을 실행하세요:
voice-own-model = 지정한 음성 모델 파일이 없거나 온전한 ggml 파일이 아닙니다. 설정에서 다른 모델을 선택하거나 다음을 실행하세요:
voice-unsupported-processor = 이 컴퓨터의 프로세서가 AVX2를 지원하지 않아 기기 내 음성 인식을 쓸 수 없습니다. 질문을 입력하세요.
voice-silence = 말소리가 들리지 않았습니다. 마이크에 더 가까이 말하거나 설정에서 다른 마이크를 선택하세요.
voice-muted = 마이크에서 아무 소리도 들어오지 않았습니다. 음소거를 해제하거나 설정에서 다른 마이크를 선택하세요.
voice-muted-or-refused = 마이크에서 아무 소리도 들어오지 않았습니다. 음소거를 해제하거나 시스템 설정 › 개인정보 보호 및 보안 › 마이크에서 허용하세요. 다음 명령으로 열 수 있습니다:
voice-noise = 말소리 없이 소음만 들렸습니다. 마이크에 더 가까이, 또는 더 조용한 곳에서 말하세요.
voice-unknown = 도우미가 질문을 받지 못했습니다. 다시 시도하거나 직접 입력하세요.

helper-missing = 음성에는 도우미 프로그램이 필요합니다. 글로 질문할 때는 필요 없습니다. 설치하려면 터미널에서 다음을 실행하세요:
helper-not-allowed = 관리자가 도우미 프로그램을 허용하지 않아 음성을 쓸 수 없습니다. 질문을 입력하세요.
helper-for-other-copy = 도우미가 이 확장 프로그램의 다른 사본에 등록되어 있습니다. 다시 등록하려면 다음을 실행하세요:
helper-did-not-start = 도우미 프로그램을 시작하지 못했습니다. 다시 설치하려면 터미널에서 다음을 실행하세요:
helper-restarted-question-lost = 도우미가 예기치 않게 멈춰 다시 시작했습니다. 다시 말씀해 주세요.
helper-restarted = 도우미가 예기치 않게 멈춰 다시 시작했습니다.
helper-stopped-again = 도우미가 또 멈췄습니다. 마이크 버튼을 눌러 다시 시작하거나 질문을 입력하세요.
helper-never-greeted = 도우미가 시작되었지만 응답하지 않아 도우미 없이 계속합니다. 원인을 보려면 다음을 실행하세요:
helper-not-answering = 도우미가 응답하지 않아 다시 시작했습니다. 다시 말씀해 주세요.
helper-mismatch = 도우미와 이 확장 프로그램의 버전이 다릅니다. 버전을 맞추려면 다음을 실행하세요:
embeddings-were-late = 도우미가 느려서 단어 일치만으로 답했습니다. 의미로도 찾으려면 다시 질문하세요.
model-failed-find = { $fault } 이 답변은 모델 없이 가이드가 직접 찾은 것입니다.

import-too-large = 파일이 { $megabytes }MB보다 큽니다. 한 번에 내보내는 기록 수를 줄이세요.
import-not-text = 파일이 UTF-8 또는 BOM이 있는 UTF-16 텍스트가 아닙니다. UTF-8로 저장한 뒤 다시 시도하세요.
import-not-json = 파일의 { $line }행 { $column }열이 올바른 JSON이 아닙니다. 그 부분을 고치거나 다시 내보내세요.
import-unknown-kind = 가이드, 라이브러리, Chrome Recorder 파일이 아닙니다. 이 중 하나로 내보낸 JSON 파일을 선택하세요.
import-newer-version = 파일 버전({ $version })이 읽을 수 있는 버전보다 높습니다. Browser Guide를 업데이트하세요.
import-no-steps = 파일에 사람이 따라 할 수 있는 단계가 없습니다. 작업을 다시 기록하세요.
import-too-many = 기록 하나에 단계가 { $steps }개 또는 매개변수가 { $parameters }개를 넘거나, 메모나 기록이 { $items }개를 넘습니다. 파일을 나누세요.
import-bad-recording =
    { $recording ->
        [0] 제목
       *[other] { $recording }번 기록의 제목
    }, 설명 또는 목록이 없거나, 형식이 잘못되었거나, { $limit }자를 넘습니다. 고치거나 파일을 다시 내보내세요.
import-bad-parameter =
    { $recording ->
        [0] { $parameter }번 매개변수
       *[other] { $recording }번 기록의 { $parameter }번 매개변수
    } 형식이 잘못되었습니다. 문자, 숫자, _로 된 고유한 이름과 { $limit }자 이내의 예시를 지정하세요.
import-bad-step =
    { $recording ->
        [0] { $step }단계
       *[other] { $recording }번 기록의 { $step }단계
    }는 알 수 없는 종류이거나, 빠졌거나 잘못되었거나 너무 큰 부분이 있습니다. 그 단계를 고치거나 삭제하세요.
import-missing-parameter =
    { $recording ->
        [0] { $step }단계
       *[other] { $recording }번 기록의 { $step }단계
    }에서 목록에 없는 매개변수를 사용합니다. 매개변수를 추가하거나 그 단계를 삭제하세요.
import-bad-address =
    { $recording ->
        [0] { $step }단계
       *[other] { $recording }번 기록의 { $step }단계
    } 주소가 http, https, file 형식이 아닙니다. 그 단계를 고치거나 삭제하세요.
import-bad-note = { $note }번 메모에 빠졌거나 잘못되었거나 너무 큰 부분이 있습니다. 그 메모를 고치거나 삭제하세요.

export-unknown-format = 그런 형식은 없습니다. guide, plan, recorder, playwright, markdown 중에서 선택하세요.
export-unknown-parameter = 이 기록에는 { $name } 매개변수가 없습니다. 사용 가능: { $known }.
export-no-parameters = 이 기록에는 { $name } 매개변수가 없습니다. 매개변수가 하나도 없으니 값을 지정하지 마세요.
export-value-too-long = { $name } 값이 { $limit }자를 넘습니다. 더 짧은 값을 지정하세요.
export-bad-address = { $step }단계 주소가 http, https, file 형식이 되지 않습니다. 주소나 거기에 쓰인 값을 고치세요.
export-no-steps = 이 기록에는 실행할 단계가 없습니다. 먼저 단계를 추가하세요.

file-secret-left-out = { $name } 값은 비밀 정보여서 제외했습니다. 따라 하는 사람이 직접 입력합니다.
file-secret-written = 파일에 비밀 정보인 { $name } 값이 들어 있습니다. 공개하지 마세요.
file-no-value = { $name } 값이 없습니다. 파일을 실행하기 전에 지정하세요.
file-not-expressed = 이 형식으로는 { $step }단계를 수행할 수 없어 스크립트가 거기서 멈춥니다. 그 단계는 직접 추가하세요.
file-gap = { $step }단계 바로 앞의 동작은 기록되지 않았습니다. 필요하면 파일에 추가하세요.
file-tab-by-address = { $step }단계는 정확한 주소로 탭을 찾습니다. 주소에 숨긴 부분이 있으면 파일의 "target"에 추가하세요.
file-script-dropped = { $step }단계는 스크립트여서 제외했습니다. 없어도 작업이 되는지 확인하세요.
file-step-dropped = { $step }단계는 가이드가 보여 줄 수 없어 제외했습니다. 필요하면 메모를 추가하세요.
file-values-dropped = 파일에 있던 입력 내용은 제외했습니다. 원하면 매개변수에 예시를 추가하세요.

helper-says-no-voice = 이 컴퓨터에는 이 글을 읽어 줄 음성이 없습니다. 음성을 설치하거나 “읽어 주기”를 끄세요. Linux에서는 espeak-ng가 필요하며, 일본어 한자는 읽지 못합니다.
helper-says-no-speaker = 스피커를 찾지 못해 글로만 답합니다. 연결한 뒤 다시 질문하세요.
helper-says-embeddings-preparing = 이 버전에 맞게 의미로 찾기를 준비하고 있습니다. 잠시 동안은 단어 일치로만 찾습니다.
helper-says-embeddings-unusable = 의미로 찾기 모델을 쓸 수 없어 단어 일치로만 찾습니다. 다음을 실행하세요: browser-guide models pull
helper-says-not-a-model = 모델 이름이 아닙니다. 서비스의 모델 목록에서 복사하세요.
helper-says-own-model = 직접 준비한 모델 파일을 쓰려면 `browser-guide models use FILE` 명령을 실행하세요.
helper-says-microphone-replaced = 마이크가 멈춰 기본 마이크로 계속했습니다. 일부 단어가 빠졌을 수 있습니다.
helper-says-microphone-stopped = 마이크가 멈춰 질문이 거기서 끝났습니다. 연결 상태를 확인하세요.
helper-says-webrtc-not-offered = 이 서버는 WebRTC 통화를 제공하지 않아 Realtime이 WebSocket을 사용합니다.
helper-says-webrtc-unreachable = 방화벽 등으로 WebRTC 패킷이 전달되지 않아 Realtime이 WebSocket을 사용합니다. 음성이 조금 늦을 수 있습니다.
helper-says-webrtc-handshake = 서버에는 닿았지만 WebRTC 핸드셰이크에 실패해 Realtime이 WebSocket을 사용합니다. 음성이 조금 늦을 수 있습니다.
helper-says-not-a-key = API 키가 아닙니다. 다른 내용 없이 키 전체만 붙여 넣으세요.
helper-says-plan-token = Claude 요금제 토큰은 Anthropic 약관상 자사 앱 전용입니다. API 키를 사용하세요.
helper-says-no-model-listed = 서버에 모델이 없습니다. 서버에서 모델을 불러온 뒤 다시 연결하세요.
helper-says-no-usable-model = 서버에서 직접 실행되는 채팅 모델이 없습니다. 모델을 불러오거나 설정에서 모델 이름을 입력한 뒤 다시 연결하세요.
helper-says-no-crawlio-key = Crawlio의 Browser Guide가 이 컴퓨터에 보관한 OpenAI 키가 없습니다. 대신 키를 붙여 넣으세요.
helper-says-no-claude-code = Claude Code를 찾지 못했습니다. `claude` 명령이 PATH에 있도록 설치한 뒤 다시 시도하세요.
helper-says-codex-plan = Codex가 API 키가 없는 ChatGPT 요금제로 로그인되어 있습니다. OpenAI 키를 붙여 넣으세요.
helper-says-voice-gone = 선택한 목소리가 이제 이 컴퓨터에 없습니다. 설정에서 다른 목소리를 선택하세요.
helper-says-no-such-voice = 이 컴퓨터에 없는 목소리입니다. 목록에서 선택하세요.
helper-says-no-such-realtime-voice = Realtime에 없는 목소리입니다. 목록에서 선택하세요.
helper-says-bad-rate = 읽는 속도는 50%~200% 사이에서 선택하세요.
helper-says-shared-newer = 에이전트가 읽는 파일을 더 새로운 Browser Guide가 작성해 그대로 두었습니다. 도우미를 업데이트하세요.
helper-says-shared-too-much = 에이전트와 공유하기에는 너무 많습니다. 공유하는 페이지나 이미지를 줄이세요.
helper-says-pages-not-written = 도우미가 파일을 쓰지 못해 에이전트가 페이지를 볼 수 없습니다. 다음을 실행하세요: browser-guide doctor
helper-says-notes-not-written = 도우미가 파일을 쓰지 못해 에이전트가 메모를 볼 수 없습니다. 다음을 실행하세요: browser-guide doctor
helper-says-notes-not-removed = 도우미가 사본을 지우지 못해 에이전트가 아직 메모를 읽을 수 있습니다. 데이터 폴더에서 notes.json 파일을 삭제하세요.
helper-says-backup-not-written = 도우미가 파일을 쓰지 못해 최신 메모와 기록이 백업되지 않았습니다. 디스크 공간을 확보하거나 모든 메모와 기록을 내보내세요.
helper-says-backup-gone = 그 백업은 이제 이 컴퓨터에 없습니다. 내보낸 파일이 있다면 그 파일을 가져오세요.
helper-says-models-not-saved = 모델을 저장하지 못했습니다. 디스크 공간을 확보한 뒤 다시 다운로드하세요.
helper-says-no-models-folder = 도우미에 모델 폴더가 없습니다. BROWSER_GUIDE_MODELS 변수를 설정하고 브라우저를 다시 시작하세요.
helper-says-download-stopped = 다운로드가 멈췄습니다. 연결을 확인하고 다시 다운로드하면 멈춘 곳부터 이어집니다.
helper-says-download-wrong = 다운로드한 파일이 예상과 달라 삭제했습니다. 다시 다운로드하고, 반복되면 프록시를 확인하세요.
helper-says-not-converted = 모델을 변환하지 못했습니다. 원인을 보려면 다음을 실행하세요: browser-guide models pull
helper-says-download-busy = 다른 모델 다운로드가 진행 중입니다. 끝날 때까지 기다리세요.

helper-says-connected = { $engine }에 연결했습니다.
helper-says-key-rejected = { $engine }에서 키를 거부해 저장하지 않았습니다. 확인한 뒤 다시 시도하세요.
helper-says-key-unconfirmed = 키는 저장했지만 지금은 { $engine }에서 확인하지 못했습니다. 첫 질문 때 확인됩니다.
helper-says-nothing-saved = 아무것도 저장하지 않았습니다. { $fault }
helper-says-microphone-unavailable = “{ $name }” 마이크를 쓸 수 없어 기본 마이크를 사용합니다.
helper-says-microphone-disconnected = “{ $name }” 연결이 끊겨 기본 마이크를 사용합니다.
helper-says-microphone-closed = 마이크는 { $seconds }초 뒤에 꺼지므로 그때까지 말한 내용을 보냈습니다.
helper-says-codex-absent = { $file } 파일이 없습니다. Codex가 로그인되어 있지 않거나 키를 시스템 키링에 보관하고 있습니다. OpenAI 키를 붙여 넣으세요.
helper-says-codex-unreadable = { $file }에 읽을 수 있는 API 키가 없습니다. Codex에 다시 로그인하거나 OpenAI 키를 붙여 넣으세요.
helper-says-file-newer = { $file } 파일은 더 새로운 Browser Guide가 작성해 그대로 두었습니다. 도우미를 업데이트하세요.
helper-says-file-set-aside = { $file } 파일이 손상되었습니다. { $line }번째 줄이 올바른 JSON이 아닙니다. { $aside } 위치로 옮겼습니다. 고쳐서 되돌려 놓거나 새로 시작하세요.
helper-says-file-damaged = { $file } 파일의 { $line }번째 줄이 손상되었습니다. Browser Guide 패널에서 공유를 껐다가 켜면 새로 작성됩니다.
helper-says-file-invalid = { $file } 파일에 이해할 수 없는 값이 있어 그대로 두었습니다: { $entry }. 해당 항목을 고치거나 삭제하세요.
helper-says-file-full = { $file } 파일에는 최대 { $megabytes }MB까지 담을 수 있습니다. 에이전트와 공유하는 페이지나 이미지를 줄이세요.
helper-says-file-too-large = { $file } 파일을 사용할 수 없습니다. { $megabytes }MB보다 큽니다. 크기를 줄이거나 다른 곳으로 옮기세요.
helper-says-disk-no-permission = { $file } 경로를 사용할 수 없습니다. 권한이 없습니다. 본인 소유인지 확인하세요.
helper-says-disk-full = { $file } 경로를 사용할 수 없습니다. 디스크가 가득 찼습니다. 공간을 확보한 뒤 다시 시도하세요.
helper-says-disk-read-only = { $file } 경로를 사용할 수 없습니다. 디스크가 읽기 전용입니다. 쓸 수 있게 하거나 BROWSER_GUIDE_HOME을 다른 폴더로 설정하세요.
helper-says-disk-not-found = { $file } 경로를 사용할 수 없습니다. 찾을 수 없습니다. 폴더가 있는지 확인한 뒤 다시 시도하세요.
helper-says-disk-not-a-folder = { $file } 경로를 사용할 수 없습니다. 폴더가 있어야 할 자리에 파일이 있습니다. 그 파일을 다른 곳으로 옮기세요.
helper-says-disk-not-owned = { $file } 경로를 사용할 수 없습니다. 이 폴더는 다른 사용자의 것이거나 모든 사용자가 함께 씁니다. 본인 전용으로 바꾸거나 BROWSER_GUIDE_HOME을 본인 전용 폴더로 설정하세요.
helper-says-disk-link = { $file } 경로를 사용할 수 없습니다. 링크이며, 데이터 폴더 안의 링크는 따라가지 않습니다. 파일 자체를 두거나 폴더 전체를 링크하세요.
helper-says-disk-not-a-file = { $file } 경로를 사용할 수 없습니다. 일반 파일이 아닙니다. 다른 곳으로 옮긴 뒤 다시 시도하세요.
helper-says-disk-error-code = { $file } 경로를 사용할 수 없습니다. 시스템 오류 코드는 { $code }입니다. 본인 소유인지, 디스크에 공간이 있는지 확인하세요.
helper-says-disk-error = { $file } 경로를 사용할 수 없습니다. 원인을 알 수 없습니다. 본인 소유인지, 디스크에 공간이 있는지 확인하세요.
