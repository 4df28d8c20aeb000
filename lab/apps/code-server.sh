#!/bin/sh
NAME=code-server PORT=18242
. "$(dirname "$0")/lib.sh"

install() {
  conda code-server=4.114.0
  # A crawl presses things, and these would try to sign in elsewhere. The graph still has their Publish button.
  rm -rf "$STATE"/env/share/code-server/lib/vscode/extensions/github*
}

start() {
  mkdir -p bakery/notes user/User
  printf '# Bakery\n\nOur shop on the web.\n' >bakery/README.md
  echo '<h1>Fresh bread</h1>' >bakery/index.html
  echo 'h1 { color: brown; }' >bakery/style.css
  printf 'item,price\nbread,3\ncake,12\n' >bakery/prices.csv
  echo 'Order flour' >bakery/notes/todo.txt
  (cd bakery; git init -q -b main; git add .; git -c user.name=Robin -c user.email=robin@example.com commit -qm 'Open the shop')
  echo 'scone,2' >>bakery/prices.csv
  echo 'Closed on Mondays' >bakery/hours.txt
  cat >user/User/settings.json <<END
{ "telemetry.telemetryLevel": "off", "update.mode": "none", "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false, "json.schemaDownload.enable": false, "npm.fetchOnlinePackageInfo": false,
  "workbench.enableExperiments": false, "chat.disableAIFeatures": true, "files.autoSave": "off",
  "workbench.settings.enableNaturalLanguageSearch": false, "window.menuBarVisibility": "classic",
  "terminal.integrated.profiles.linux": { "none": { "path": "/bin/cat" } }, "terminal.integrated.defaultProfile.linux": "none" }
END
  spawn env -i HOME="$DATA" PATH="$STATE/env/bin:/usr/bin:/bin" EXTENSIONS_GALLERY='{}' PASSWORD="$PASSWORD" code-server \
    --bind-addr 127.0.0.1:$PORT --user-data-dir "$DATA/user" --disable-telemetry --disable-update-check \
    --disable-workspace-trust --disable-proxy --disable-getting-started-override "$DATA/bakery"
}

main "$@"
