#!/bin/sh
NAME=gitea PORT=18241
. "$(dirname "$0")/lib.sh"

install() { conda gitea=1.25.5; }

gitea() { "$STATE/env/bin/gitea" -w "$DATA" -c "$DATA/app.ini" "$@" >>"$STATE/log"; }
post() { curl -fs -u "robin:$PASSWORD" -H 'Content-Type: application/json' -d "$2" "$URL/api/v1/$1" >/dev/null; }

start() {
  cat >app.ini <<END
RUN_USER = $(id -un)
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $PORT
ROOT_URL = $URL/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
END
  gitea migrate
  for user in robin maria ken; do
    gitea admin user create --username $user --password "$PASSWORD" --email $user@example.com --admin --must-change-password=false
  done
  spawn "$STATE/env/bin/gitea" -w "$DATA" -c "$DATA/app.ini" web
  await curl -fs "$URL/"
  post orgs '{"username":"garden-club"}'
  for repo in recipes holiday-planner website; do
    post user/repos '{"name":"'$repo'","auto_init":true,"readme":"Default","license":"MIT"}'
  done
  repo=repos/robin/recipes
  for label in bug:ee0701 idea:84b6eb urgent:fbca04; do post $repo/labels '{"name":"'${label%:*}'","color":"#'${label#*:}'"}'; done
  for title in 'Spring edition' 'Winter edition'; do post $repo/milestones '{"title":"'"$title"'"}'; done
  post $repo/issues '{"title":"Oven temperature is wrong","body":"It should be 180.","labels":[1],"milestone":1}'
  post $repo/issues '{"title":"Add vegan desserts","labels":[2],"assignees":["robin"]}'
  post $repo/issues '{"title":"Photos load slowly","labels":[1,3]}'
  post "$repo/issues/1/comments?sudo=maria" '{"body":"Mine burnt too."}'
  post $repo/contents/pancakes.md '{"content":"IyBQYW5jYWtlcwo=","message":"Add pancakes","new_branch":"breakfast"}'
  post $repo/pulls '{"title":"Add pancakes","head":"breakfast","base":"main"}'
  post $repo/releases '{"tag_name":"v1.0","name":"First edition"}'
}

main "$@"
