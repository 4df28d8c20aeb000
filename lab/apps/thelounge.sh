#!/bin/sh
NAME=thelounge PORT=18243
. "$(dirname "$0")/lib.sh"

# Labelled with ngircd 26.1. The Lounge takes irc-framework from Git, so the published release stands in.
install() {
  debian ngircd
  conda nodejs=22
  echo '{"overrides":{"irc-framework":"4.14.0"}}' >"$STATE/package.json"
  node_packages --ignore-scripts thelounge@4.5.2
}

# Someone who joins the channels and speaks once Robin is there.
chat() {
  spawn node -e '
const [nick, ...lines] = process.argv.slice(1), s = require("net").connect(18244, "127.0.0.1");
s.write(`NICK ${nick}\r\nUSER ${nick} 0 * :${nick}\r\n`);
s.on("data", (d) => {
  if (/ 001 /.test(d)) s.write(["JOIN #general,#books", ...lines, ""].join("\r\n"));
  if (/^PING/.test(d)) s.write("PONG :irc.example.test\r\n");
});' "$@"
}

start() {
  export PATH="$STATE/env/bin:$PATH" THELOUNGE_HOME="$DATA"
  printf '%s\n' '[Global]' 'Name=irc.example.test' 'Info=Club' 'Listen=127.0.0.1' 'Ports=18244' 'MotdPhrase=Welcome' \
    '[Limits]' 'MaxPenaltyTime=0' '[Options]' 'DNS=no' 'Ident=no' 'PAM=no' >irc.conf
  spawn /usr/sbin/ngircd -n -f "$DATA/irc.conf"
  cat >config.js <<END
module.exports = { host: "127.0.0.1", port: $PORT, prefetch: false, lockNetwork: true, fileUpload: { enable: true },
  defaults: { name: "Club", host: "127.0.0.1", port: 18244, tls: false, join: "#general" } };
END
  # The check for updates has no setting.
  cat >offline.js <<END
const log = require("$STATE/node_modules/thelounge/dist/server/plugins/changelog").default;
log.checkForUpdates = () => {};
log.fetch = async () => ({ current: { version: "v4.5.2" }, expiresAt: -1 });
END
  mkdir users
  node "$STATE/node_modules/thelounge" add robin --password "$PASSWORD" --save-logs >>"$STATE/log" 2>&1
  node -e 'const user = require("./users/robin.json");
user.networks = [{ name: "Club", host: "127.0.0.1", port: 18244, tls: false, nick: "robin", username: "robin",
  channels: ["#general", "#books", "#gardening"].map((name) => ({ name })) }];
fs.writeFileSync("users/robin.json", JSON.stringify(user));'
  spawn node -r "$DATA/offline.js" "$STATE/node_modules/thelounge" start
  await grep -q 'User "robin.*registered' "$STATE/log"
  sleep 5
  chat maria 'TOPIC #general :Picnic on Saturday' 'PRIVMSG #general :robin: can you bring plates?' 'PRIVMSG robin :Are you coming?'
  chat ken 'PRIVMSG #general :I will bake a cake' 'PRIVMSG #books :Next month we read Emma'
}

main "$@"
