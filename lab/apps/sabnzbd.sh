#!/bin/sh
# Labelled on SABnzbd 3.7.1, from Debian 12's contrib.
NAME=sabnzbd PORT=18204
. "$(dirname "$0")/lib.sh"

install() {
  debian libjs-bootstrap libjs-jquery libjs-jquery-ui libjs-moment par2 unrar-free python3-chardet python3-cheetah python3-cherrypy3 \
    python3-configobj python3-cryptography python3-feedparser python3-guessit python3-portend python3-puremagic python3-socks python3-ujson
  [ -d "$STATE/root" ] && return
  # A source list of its own leaves the system's as it is.
  cd "$STATE"
  mkdir -p lists/partial
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(mirror) bookworm main contrib" >sources.list
  for step in update 'download sabnzbdplus python3-sabyenc'; do
    apt-get -qq -o Dir::Etc::SourceList="$STATE/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$STATE/lists" -o Dir::Cache="$STATE" $step
  done
  for deb in *.deb; do dpkg -x "$deb" root; done
  ln -s /usr/share/javascript root/usr/share/javascript
  sed -i "s|/usr/share/sabnzbdplus|$STATE/root&|" root/usr/bin/sabnzbdplus
  # Its status window probes the network, and has no switch for that.
  echo 'localipv4 = publicipv4 = ipv6 = dnslookup = lambda: None' >>root/usr/share/sabnzbdplus/sabnzbd/getipaddress.py
  echo 'internetspeed = lambda: 0' >>root/usr/share/sabnzbdplus/sabnzbd/utils/internetspeed.py
}

start() {
  cat >sabnzbd.ini <<END
__version__ = 19
[misc]
language = de
api_key = throwaway
check_new_rel = 0
enable_broadcast = 0
selftest_host = ""
helpful_warnings = 0
bandwidth_max = 10M
notified_new_skin = 2
[servers]
[[Hauptserver]]
host = 127.0.0.1
port = 18214
enable = 0
[[Reserve]]
host = 127.0.0.1
port = 18215
enable = 0
END
  spawn env PYTHONPATH="$STATE/root/usr/lib/python3/dist-packages" /usr/bin/python3 "$STATE/root/usr/bin/sabnzbdplus" \
    -f "$DATA/sabnzbd.ini" -s "127.0.0.1:$PORT" -b 0 -p
  await curl -fs "$URL/api?mode=version"
  for name in Urlaubsfotos Chorprobe Schachkurs; do
    cat >"$name.nzb" <<END
<nzb xmlns="http://www.newzbin.com/DTD/2003/nzb"><file poster="robin" date="1770000000" subject="&quot;$name.zip&quot; yEnc (1/1)">
<groups><group>alt.test</group></groups><segments><segment bytes="700000" number="1">$name@example.test</segment></segments></file></nzb>
END
    curl -fs -F "name=@$name.nzb" "$URL/api?mode=addfile&apikey=throwaway&priority=-2" >>"$STATE/log"
  done
}

main "$@"
