share-button = ツールバーの Browser Guide ボタン
share-button-or-keys = ツールバーの Browser Guide ボタンか { $keys } キー
press-to-share = ここで続けるには、{ $button }を押してください。
tab-unshared = このタブは共有されていません
tab-unshared-advice = このタブについて質問するには、{ $button }を押してください。
tab-left = このタブは { $site } から移動しました
tab-left-advice = 新しいサイトを共有するには、{ $button }を押してください。
tab-file = ガイドはこのファイルを読み取れません
tab-file-advice = 拡張機能の詳細で「ファイルの URL へのアクセスを許可する」をオンにしてから、{ $button }を押してください。
tab-unreadable = ガイドはこのページを読み取れません
tab-unreadable-advice = 再読み込みしてください。拡張機能ストア、エラー画面、PDF の場合は、通常のウェブページに移動してください。
tab-blocked = このサイトではガイドは動作しません
tab-blocked-advice = 変更するには、設定のリストからこのサイトを外してください。
tab-restricted = ブラウザがこのページでの拡張機能の使用を禁止しています
tab-restricted-advice = 通常のウェブページに移動してから、{ $button }を押してください。
kept-all-sites = すべてのサイト
kept-for-frames = { $site }（他のページの中だけ）
offer-frames = このページの一部は { $site } から読み込まれており、ガイドは読み取れません。許可しても、そのサイト自体のタブは共有されません。
offer-frames-allow = ページ内の { $site } を許可
kept-with-subdomains = { $domain } とそのサブドメイン
not-a-site = サイトのアドレスではありません。bank.example のように入力してください。
sandboxed-page = このページはサンドボックス化されているため、カードにボタンがありません。このパネルのボタンを使ってください。

voice-listening = 聞いています…
voice-still-listening = まだ聞いています…
voice-transcribing = 文字に起こしています…
voice-escape = Esc でキャンセルします。
voice-send = パネルのボタンで送信、Esc でキャンセルします。
voice-send-keys = { $keys } で送信、Esc でキャンセルします。
voice-cancel = キャンセル
reminder-send = マイクはまだオンです。パネルのボタンで送信、Esc でキャンセルします。
reminder-send-keys = マイクはまだオンです。{ $keys } で送信、Esc でキャンセルします。
reminder-muted = マイクから音が入っていません。ミュートになっていないか確認してください。
reminder-nothing-heard = まだ声が聞こえていません。話すか、Esc でキャンセルしてください。
voice-no-microphone = マイクが見つかりません。接続してやり直すか、質問を入力してください。
voice-microphone-failed = マイクから音が届いていません。接続と許可、ほかで使用中でないかを確認して、やり直してください。
voice-no-model = 音声モデルがまだこのパソコンにありません。ダウンロードするには、ターミナルで次を実行してください：
voice-damaged-model = 音声モデルが壊れています。入れ直すには、ターミナルで次を実行してください：
voice-own-model = 指定した音声モデルのファイルがないか、完全な ggml ファイルではありません。設定で別のモデルを選ぶか、次を実行してください：
voice-unsupported-processor = このパソコンのプロセッサは AVX2 に対応していないため、端末上の音声認識は使えません。質問を入力してください。
voice-silence = 声が聞こえませんでした。マイクに近づいて話すか、設定で別のマイクを選んでください。
voice-muted = 声が聞こえませんでした。マイクから音がまったく入っていません。ミュートを解除するか、設定で別のマイクを選んでください。
voice-muted-or-refused = マイクから音がまったく入っていません。ミュートを解除するか、「システム設定」›「プライバシーとセキュリティ」›「マイク」で許可してください。次のコマンドで開けます：
voice-noise = 雑音だけで、声が聞こえませんでした。マイクに近づくか、静かな場所で話してください。
voice-unknown = ヘルパーがその質問を受け取れませんでした。やり直すか、入力してください。

helper-missing = 音声にはヘルパーが必要です（文字入力はそのまま使えます）。セットアップするには、ターミナルで次を実行してください：
helper-not-allowed = 管理者がヘルパーを許可していないため、音声は使えません。質問を入力してください。
helper-for-other-copy = ヘルパーはこの拡張機能の別のコピーに登録されています。登録し直すには、次を実行してください：
helper-did-not-start = ヘルパーを起動できませんでした。セットアップし直すには、ターミナルで次を実行してください：
helper-restarted-question-lost = ヘルパーが予期せず停止したため、再起動しました。もう一度話してください。
helper-restarted = ヘルパーが予期せず停止したため、再起動しました。
helper-stopped-again = ヘルパーがまた停止しました。マイクボタンを押して再起動するか、質問を入力してください。
helper-never-greeted = ヘルパーは起動しましたが応答がないため、ヘルパーなしで続けます。原因を調べるには、次を実行してください:
helper-not-answering = ヘルパーが応答しなくなったため、再起動しました。もう一度話してください。
helper-mismatch = ヘルパーとこの拡張機能のバージョンが異なります。合わせるには、次を実行してください：
embeddings-were-late = ヘルパーの応答が遅かったため、言葉の一致だけで回答しました。意味でも検索するには、もう一度質問してください。
model-failed-find = { $fault }この回答は、モデルを使わずにガイドが出したものです。

import-too-large = ファイルが { $megabytes } MB を超えています。一度にエクスポートする記録を減らしてください。
import-not-text = ファイルが UTF-8 または BOM 付き UTF-16 のテキストではありません。UTF-8 で保存してやり直してください。
import-not-json = ファイルの { $line } 行 { $column } 列目が正しい JSON ではありません。その箇所を直すか、エクスポートし直してください。
import-unknown-kind = ガイド、ライブラリ、Chrome Recorder のどのファイルでもありません。いずれかの形式でエクスポートした JSON ファイルを選んでください。
import-newer-version = ファイルのバージョン { $version } は新しすぎて読み込めません。Browser Guide を更新してください。
import-no-steps = ファイルに、人がたどれるステップがありません。作業を記録し直してください。
import-too-many = 1 件の記録のステップが { $steps } 個かパラメーターが { $parameters } 個を超えているか、メモまたは記録が { $items } 件を超えています。ファイルを分割してください。
import-bad-recording =
    { $recording ->
        [0] タイトル
       *[other] 記録 { $recording } のタイトル
    }、説明、リストのいずれかが、欠けているか、不正か、{ $limit } 文字を超えています。修正するか、エクスポートし直してください。
import-bad-parameter =
    { $recording ->
        [0] パラメーター { $parameter }
       *[other] 記録 { $recording } のパラメーター { $parameter }
    } が不正です。文字、数字、_ からなる固有の名前と、{ $limit } 文字以内の例を付けてください。
import-bad-step =
    { $recording ->
        [0] ステップ { $step }
       *[other] 記録 { $recording } のステップ { $step }
    } は種類が不明か、欠けている、不正、または大きすぎる部分があります。そのステップを修正するか削除してください。
import-missing-parameter =
    { $recording ->
        [0] ステップ { $step }
       *[other] 記録 { $recording } のステップ { $step }
    } が、一覧にないパラメーターを使っています。追加するか、そのステップを削除してください。
import-bad-address =
    { $recording ->
        [0] ステップ { $step }
       *[other] 記録 { $recording } のステップ { $step }
    } のアドレスが http、https、file のどれでもありません。そのステップを修正するか削除してください。
import-bad-note = メモ { $note } に、欠けている、不正、または大きすぎる部分があります。そのメモを修正するか削除してください。

export-unknown-format = その形式はありません。guide、plan、recorder、playwright、markdown から選んでください。
export-unknown-parameter = この記録に { $name } というパラメーターはありません。使えるもの：{ $known }。
export-no-parameters = この記録に { $name } というパラメーターはありません。パラメーターが 1 つもないため、値は指定しないでください。
export-value-too-long = { $name } の値が { $limit } 文字を超えています。短くしてください。
export-bad-address = ステップ { $step } のアドレスが http、https、file のどれにもなりません。アドレスか、そこで使う値を修正してください。
export-no-steps = この記録には実行するステップがありません。先に追加してください。

file-secret-left-out = { $name } は秘密の情報のため、値を含めていません。手順をたどる人が自分で入力します。
file-secret-written = このファイルには秘密の情報 { $name } の値が含まれています。他人に見せないでください。
file-no-value = { $name } に値がありません。ファイルを実行する前に指定してください。
file-not-expressed = この形式ではステップ { $step } を実行できないため、スクリプトはそこで止まります。ご自身で追加してください。
file-gap = ステップ { $step } の直前の操作は記録されていません。必要ならファイルに追加してください。
file-tab-by-address = ステップ { $step } はアドレスの完全一致でタブを探します。伏せた部分がある場合は、ファイルの "target" に追加してください。
file-script-dropped = ステップ { $step } はスクリプトのため、除きました。なくても作業できるか確認してください。
file-step-dropped = ステップ { $step } はガイドで示せないため、除きました。必要ならメモを追加してください。
file-values-dropped = ファイルにあった入力内容は除きました。必要ならパラメーターに例を追加してください。

helper-says-no-voice = このパソコンには、この文章を読み上げられる音声がありません。音声をインストールするか、「読み上げ」をオフにしてください。Linux では espeak-ng を使いますが、漢字は読めません。
helper-says-no-speaker = スピーカーが見つからないため、回答は文字だけです。接続して、もう一度質問してください。
helper-says-embeddings-preparing = このバージョン用に意味検索を準備しています。しばらくは言葉の一致だけで検索します。
helper-says-embeddings-unusable = 意味検索のモデルを使えないため、言葉の一致だけで検索します。次を実行してください：browser-guide models pull
helper-says-not-a-model = モデル名ではありません。サービスのモデル一覧からコピーしてください。
helper-says-own-model = 自分のモデルファイルを使うには、`browser-guide models use FILE` を実行してください。
helper-says-microphone-replaced = マイクが止まったため、既定のマイクで続けました。言葉が一部抜けているかもしれません。
helper-says-microphone-stopped = マイクが止まったため、質問はそこまでになりました。接続を確認してください。
helper-says-webrtc-not-offered = このサーバーは WebRTC の通話を提供していないため、Realtime は WebSocket を使っています。
helper-says-webrtc-unreachable = WebRTC のパケットが届かないため（ファイアウォールが原因かもしれません）、Realtime は WebSocket を使っています。音声が少し遅れることがあります。
helper-says-webrtc-handshake = サーバーには届きましたが WebRTC のハンドシェイクに失敗したため、Realtime は WebSocket を使っています。音声が少し遅れることがあります。
helper-says-not-a-key = API キーではありません。キー全体だけを貼り付けてください。
helper-says-plan-token = これは Claude プランのトークンで、Anthropic の規約により同社のアプリ専用です。API キーを使ってください。
helper-says-no-model-listed = サーバーにモデルがありません。サーバーでモデルを読み込んでから、接続し直してください。
helper-says-no-usable-model = サーバー上で動作するチャットモデルがありません。モデルを読み込むか、設定でモデル名を入力してから、接続し直してください。
helper-says-no-crawlio-key = Crawlio の Browser Guide は、このコンピューターに OpenAI のキーを保存していません。代わりにキーを貼り付けてください。
helper-says-no-claude-code = Claude Code が見つかりません。`claude` が PATH に入るようにインストールして、やり直してください。
helper-says-codex-plan = Codex は ChatGPT プランでログインしており、API キーがありません。OpenAI のキーを貼り付けてください。
helper-says-voice-gone = 選んだ声はこのパソコンにもうありません。設定で別の声を選んでください。
helper-says-no-such-voice = このパソコンにその声はありません。リストから選んでください。
helper-says-no-such-realtime-voice = Realtime にその声はありません。リストから選んでください。
helper-says-bad-rate = 読み上げの速さは 50%～200% で選んでください。
helper-says-shared-newer = エージェントが読むファイルは新しい Browser Guide が書いたものなので、変更していません。ヘルパーを更新してください。
helper-says-shared-too-much = エージェントと共有するには多すぎます。共有するページや画像を減らしてください。
helper-says-pages-not-written = ヘルパーがファイルを書き込めなかったため、エージェントにはページが見えません。次を実行してください：browser-guide doctor
helper-says-notes-not-written = ヘルパーがファイルを書き込めなかったため、エージェントにはメモが見えません。次を実行してください：browser-guide doctor
helper-says-notes-not-removed = ヘルパーがコピーを削除できなかったため、エージェントはまだメモを読めます。データフォルダの notes.json を削除してください。
helper-says-backup-not-written = ヘルパーがファイルを書き込めなかったため、最新のメモと記録はバックアップされていません。ディスクの空きを増やすか、すべてをエクスポートしてください。
helper-says-backup-gone = そのバックアップはもうこのコンピューターにありません。エクスポートしたファイルがあれば、それをインポートしてください。
helper-says-models-not-saved = モデルを保存できませんでした。ディスクの空きを増やして、ダウンロードし直してください。
helper-says-no-models-folder = ヘルパーにモデル用のフォルダがありません。BROWSER_GUIDE_MODELS を設定して、ブラウザを再起動してください。
helper-says-download-stopped = ダウンロードが止まりました。接続を確認してもう一度ダウンロードすると、続きから再開します。
helper-says-download-wrong = ダウンロードしたものが想定したファイルと違うため、破棄しました。ダウンロードし直し、繰り返す場合はプロキシを確認してください。
helper-says-not-converted = モデルを変換できませんでした。原因を見るには、次を実行してください：browser-guide models pull
helper-says-download-busy = モデルのダウンロードがほかで進行中です。終わるまでお待ちください。

helper-says-connected = { $engine } に接続しました。
helper-says-key-rejected = { $engine } にキーを拒否されたため、保存していません。確認してやり直してください。
helper-says-key-unconfirmed = キーは保存しましたが、今は { $engine } で確認できませんでした。最初の質問のときに確認されます。
helper-says-nothing-saved = 何も保存していません。{ $fault }
helper-says-microphone-unavailable = 「{ $name }」を使えないため、既定のマイクを使っています。
helper-says-microphone-disconnected = 「{ $name }」の接続が切れたため、既定のマイクを使っています。
helper-says-microphone-closed = マイクは { $seconds } 秒でオフになるため、そこまでの内容を送信しました。
helper-says-codex-absent = { $file } がありません。Codex がログインしていないか、キーをシステムのキーリングに保管しています。OpenAI のキーを貼り付けてください。
helper-says-codex-unreadable = { $file } に読み取れる API キーがありません。Codex にログインし直すか、OpenAI のキーを貼り付けてください。
helper-says-file-newer = { $file } は新しい Browser Guide が書いたものなので、変更していません。ヘルパーを更新してください。
helper-says-file-set-aside = { $file } は壊れています。{ $line } 行目が正しい JSON ではありません。{ $aside } に移動しました。修正して元に戻すか、最初からやり直してください。
helper-says-file-damaged = { $file } は { $line } 行目が壊れています。Browser Guide のパネルで共有をオフにしてからオンにすると、書き直されます。
helper-says-file-invalid = { $file } に解釈できない値があるため、変更していません：{ $entry }。その項目を修正するか削除してください。
helper-says-file-full = { $file } に保存できるのは { $megabytes } MB までです。エージェントと共有するページや画像を減らしてください。
helper-says-file-too-large = { $file } を使用できませんでした。{ $megabytes } MB を超えています。小さくするか、別の場所へ移動してください。
helper-says-disk-no-permission = { $file } を使用できませんでした。アクセス権がありません。所有者が自分であることを確認してください。
helper-says-disk-full = { $file } を使用できませんでした。ディスクがいっぱいです。空きを増やして、もう一度お試しください。
helper-says-disk-read-only = { $file } を使用できませんでした。ディスクが読み取り専用です。書き込めるようにするか、BROWSER_GUIDE_HOME に別のフォルダーを指定してください。
helper-says-disk-not-found = { $file } を使用できませんでした。見つかりません。フォルダーがあることを確認して、もう一度お試しください。
helper-says-disk-not-a-folder = { $file } を使用できませんでした。フォルダーがあるべき場所にファイルがあります。そのファイルを別の場所へ移動してください。
helper-says-disk-not-owned = { $file } を使用できませんでした。このフォルダーは別のユーザーのものか、全ユーザーの共用です。自分専用にするか、BROWSER_GUIDE_HOME に自分専用のフォルダーを指定してください。
helper-says-disk-link = { $file } を使用できませんでした。これはリンクです。データフォルダー内のリンクはたどりません。ファイルそのものを置くか、フォルダー全体をリンクにしてください。
helper-says-disk-not-a-file = { $file } を使用できませんでした。通常のファイルではありません。別の場所へ移動して、もう一度お試しください。
helper-says-disk-error-code = { $file } を使用できませんでした。システムがエラー { $code } を返しました。所有者が自分であることと、ディスクに空きがあることを確認してください。
helper-says-disk-error = { $file } を使用できませんでした。理由は不明です。所有者が自分であることと、ディスクに空きがあることを確認してください。
