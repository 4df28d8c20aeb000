#!/bin/sh
# Labelled on Shaarli 0.12.1, from Debian 12, with its Japanese interface, much of which is untranslated.
NAME=shaarli PORT=18265
. "$(dirname "$0")/lib.sh"

install() {
  debian php-cgi php-cli shaarli
  [ -d "$STATE/www" ] && return
  cp -rL /usr/share/shaarli "$STATE/www" 2>/dev/null || true # Some of its links dangle.
  find "$STATE/www" -name '*.php' -exec sed -i \
    "s#/usr/share/shaarli#$STATE/www#g; s#/var/lib/shaarli#$DATA#g; s#/var/cache/shaarli#$DATA#g" {} +
  # It fetches page titles and its latest version whatever the settings say, so its HTTP client answers nothing.
  sed -i '/^function get_http_response/,/{$/ s/{$/{ return [["offline"], false];/' "$STATE/www/application/http/HttpUtils.php"
}

post() { curl -fs -o /dev/null -b jar -c jar -d "token=$(token "$1")" -d "$3" "$URL$2"; }
token() { curl -fs -b jar -c jar "$URL$1" | sed -n 's/.*name="token" value="\([^"]*\)".*/\1/p' | head -n 1; }
bookmark() { post /admin/password /admin/shaare "lf_title=$1&lf_url=$2&lf_tags=$3&lf_description=$4&lf_private=${5:-0}"; }

start() {
  mkdir data tmp cache pagecache
  cat >data/config.json.php <<END
<?php /*
{
  "credentials": { "login": "robin", "salt": "salt", "hash": "$(printf %s "${PASSWORD}robinsalt" | sha1sum | cut -c-40)" },
  "general": { "title": "ロビンの栞", "timezone": "Asia/Tokyo", "header_link": "/", "links_per_page": 5,
    "retrieve_description": false, "enable_async_metadata": false, "enabled_plugins": ["qrcode"] },
  "security": { "session_protection_disabled": true }, "api": { "enabled": false, "secret": "throw-away" },
  "translation": { "language": "jp" }, "thumbnails": { "mode": "none" }, "updates": { "check_updates": false }
}
*/ ?>
END
  echo "<?php /* $(php -r 'echo base64_encode(gzdeflate(serialize([])));') */ ?>" >data/datastore.php
  cd "$STATE/www"
  php_server .
  cd "$DATA"
  await curl -fs "$URL/login"
  post /login /login "login=robin&password=$PASSWORD"
  bookmark 確定申告の手引き https://tax.example.test/guide お金 医療費控除の書き方。 1
  bookmark ベランダ菜園入門 https://garden.example.test/start 園芸 ミニトマトは五月に植える。
  bookmark 初心者のためのヨガ https://yoga.example.test/ 健康 朝の十分でできる。
  bookmark 肉じゃがの作り方 https://food.example.test/nikujaga 料理+和食 じゃがいもは大きめに切る。
  bookmark 京都の紅葉名所 https://travel.example.test/kyoto 旅行+京都 十一月下旬が見頃。
  bookmark 住宅ローン比較 https://bank.example.test/loan お金 固定金利と変動金利。 1
  bookmark 北海道ドライブ計画 https://travel.example.test/hokkaido 旅行 富良野から美瑛へ。
}

main "$@"
