#!/bin/sh
NAME=verdaccio PORT=18246
. "$(dirname "$0")/lib.sh"

install() { node_packages verdaccio@6.1.6; }

publish() {
  mkdir -p "$1"
  echo '{"name":"'$1'","version":"'$2'","description":"'"$3"'","license":"MIT","author":"Robin <robin@example.com>",
    "keywords":["shop"],"homepage":"'$URL'/home","bugs":{"url":"'$URL'/bugs"},"dependencies":{'"${4:-}"'}}' >"$1/package.json"
  printf '# %s\n\n%s\n' "$1" "$3" >"$1/README.md"
  npm publish "./$1" --registry "$URL" --userconfig "$DATA/npmrc" --no-update-notifier >>"$STATE/log" 2>&1
}

start() {
  cat >config.yaml <<END
storage: ./storage
listen: 127.0.0.1:$PORT
auth: { htpasswd: { file: ./htpasswd } }
web: { gravatar: false, rateLimit: { max: 100000 } }
userRateLimit: { max: 100000 }
uplinks: {}
packages: { "**": { access: \$all, publish: \$authenticated } }
END
  spawn "$STATE/node_modules/.bin/verdaccio" -c "$DATA/config.yaml"
  await curl -fs "$URL/"
  token=$(curl -fs -X PUT -H 'Content-Type: application/json' -d '{"name":"robin","password":"'$PASSWORD'"}' \
    "$URL/-/user/org.couchdb.user:robin" | node -p 'JSON.parse(fs.readFileSync(0)).token')
  echo "//127.0.0.1:$PORT/:_authToken=$token" >npmrc
  publish price-format 1.2.0 'Formats prices'
  publish date-picker 0.4.1 'A calendar for forms'
  for version in 1.0.0 1.1.0 2.0.0; do
    publish shop-cart $version 'The shopping cart' '"price-format":"^1.2.0","date-picker":"^0.4.1"'
  done
}

main "$@"
