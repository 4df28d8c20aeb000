#!/bin/sh
NAME=tiddlywiki PORT=18245
. "$(dirname "$0")/lib.sh"

install() { node_packages tiddlywiki@5.4.1; }

note() { printf 'title: %s\ntags: %s\nmodified: 20260105090000000\n\n%s\n' "$1" "$2" "$3" >"tiddlers/$1.tid"; }
setting() { printf 'title: $:/%s\n\n%s' "$1" "$2" >"tiddlers/$(basename "$1").tid"; }

start() {
  echo '{"plugins":["tiddlywiki/tiddlyweb"],"themes":["tiddlywiki/vanilla","tiddlywiki/snowwhite"],"languages":["ja-JP"]}' >tiddlywiki.info
  mkdir tiddlers
  setting language '$:/languages/ja-JP'
  setting SiteTitle 'ロビンのノート'
  setting DefaultTiddlers '買い物リスト 京都旅行 カレーの作り方'
  note 買い物リスト 家事 '牛乳、卵、[[カレーの作り方]]の材料'
  note 京都旅行 旅行 '四月に二泊三日。[[持ち物]]を確認する。'
  note カレーの作り方 '料理 家事' '玉ねぎを炒めて、二十分煮込む。'
  note 会議メモ 仕事 '予算は来週決める。'
  note 読書記録 趣味 '今月は三冊読んだ。'
  printf 'title: Draft\ndraft.of: 会議メモ\ndraft.title: 会議メモ\ntags: 仕事\nplace: 東京\n\n予算は来週決める。' >tiddlers/draft.tid
  spawn "$STATE/node_modules/.bin/tiddlywiki" . --listen host=127.0.0.1 port=$PORT
}

main "$@"
