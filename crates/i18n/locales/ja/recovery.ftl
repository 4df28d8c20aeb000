## What was damaged, interrupted or left behind. Sites are a list of hosts.

tab-all-blocked = すべてのサイトでガイドを止めています
tab-all-blocked-advice = ブロックするサイトの一覧を読めません。下の「一覧を修復」を選んでください。
offer-blocked = ブロックするサイトの一覧が壊れているか新しいバージョンのものなので、ガイドはどこでも動きません。読み取れたサイトはありません。修復してから、設定でサイトを追加し直してください。
offer-blocked-some = ブロックするサイトの一覧が壊れているか新しいバージョンのものなので、ガイドはどこでも動きません。修復すると { $sites } が残ります。ほかのサイトは設定で追加し直してください。
offer-blocked-repair = 一覧を修復
offer-recording = 記録「{ $title }」は { $steps } ステップで中断されました。
offer-recording-keep = 残す
offer-recording-discard = 破棄する
offer-damaged = 保存されたメモと記録の一部が壊れていたため、別に保管しています。ほかはそのままです。
offer-damaged-save = テキストで保存
offer-damaged-delete = 削除する
offer-backup = ヘルパーに { $days } 日前のバックアップがあります。メモ: { $notes } 件。記録: { $recordings } 件。
offer-backup-restore = 復元する
offer-backup-decline = 今はしない
offer-backup-delete = このバックアップを削除
backup-restored = 復元しました。メモ: { $notes } 件。記録: { $recordings } 件。
setting-refused = ブラウザがこの設定を保存できなかったため、設定は失われます。ディスクの空きを確認して、もう一度設定してください。
asked-elsewhere = タブが別のページに移りました
asked-elsewhere-advice = これは別のページについての質問でした。このページについてなら、もう一度聞いてください。
