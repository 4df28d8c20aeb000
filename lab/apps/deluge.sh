#!/bin/sh
# Labelled on Deluge 2.0.3, from Debian 12.
NAME=deluge PORT=18284
. "$(dirname "$0")/lib.sh"

DAEMON_PORT=18285
PEER_PORT=18289

install() { debian deluged deluge-web; }

rpc() { curl -fs -b jar -c jar -H 'Content-Type: application/json' -d "{\"id\": 1, \"method\": \"$1\", \"params\": [$2]}" "$URL/json"; }

connected() { rpc web.connected '' | grep -q true; }

start() {
  mkdir downloads
  /usr/bin/python3 <<END
import hashlib, json, libtorrent
def save(name, version, values): open(name, 'w').write(json.dumps({'file': version, 'format': 1}) + json.dumps(values))
save('core.conf', 1, dict(dht=False, upnp=False, natpmp=False, lsd=False, utpex=False, new_release_check=False, send_info=False,
    listen_interface='127.0.0.1', outgoing_interface='127.0.0.1', random_port=False, listen_ports=[$PEER_PORT] * 2,
    daemon_port=$DAEMON_PORT, download_location='$DATA/downloads', enabled_plugins=[]))
save('web.conf', 2, dict(first_login=False, default_daemon='local', interface='127.0.0.1', port=$PORT, pwd_salt='salt',
    pwd_sha1=hashlib.sha1(b'salt$PASSWORD').hexdigest()))
save('hostlist.conf', 3, dict(hosts=[['local', '127.0.0.1', $DAEMON_PORT, 'robin', '$PASSWORD']]))
open('auth', 'w').write('robin:$PASSWORD:10\n')
# Private torrents with no tracker: there is nobody to contact. Two are complete.
for name, complete in [('Wedding video.mp4', True), ('Choir rehearsal.flac', False), ('Village maps.zip', True), ('Linux installer.iso', False)]:
    body = name.encode() * 500
    if complete: open('downloads/' + name, 'wb').write(body)
    info = {'name': name, 'length': len(body), 'piece length': 16384, 'pieces': hashlib.sha1(body).digest(), 'private': 1}
    open(name + '.torrent', 'wb').write(libtorrent.bencode({'info': info}))
END
  # Deluge opens its session before it reads core.conf, so libtorrent's own defaults are turned off as well.
  spawn /usr/bin/python3 -c "
import libtorrent
session = libtorrent.session
quiet = dict(enable_dht=False, enable_lsd=False, enable_upnp=False, enable_natpmp=False, dht_bootstrap_nodes='', listen_interfaces='127.0.0.1:$PEER_PORT')
libtorrent.session = lambda settings, flags: session({**settings, **quiet}, flags=flags)
from deluge.core.daemon_entry import start_daemon; start_daemon()" -d -c "$DATA" -u 127.0.0.1 \
    --read-only-config-keys dht,upnp,natpmp,lsd,new_release_check,send_info,listen_interface,allow_remote
  await python3 -c "import socket; socket.create_connection(('127.0.0.1', $DAEMON_PORT))"
  spawn deluge-web -d -c "$DATA"
  await rpc auth.login "\"$PASSWORD\""
  await connected
  for file in *.torrent; do rpc core.add_torrent_file "\"$file\", \"$(base64 -w0 "$file")\", {}" >>"$STATE/log"; done
}

main "$@"
