#!/bin/sh
# Labelled on Syncthing 1.19.2, from Debian 12. That version has no sign-in page, only HTTP authentication, which is left off.
NAME=syncthing PORT=18266
. "$(dirname "$0")/lib.sh"

install() { debian syncthing; }

identity() { syncthing generate --home="$1" --no-default-folder --skip-port-probing >>"$STATE/log" 2>&1; syncthing serve --home="$1" --device-id; }
device() { echo "<device id='$1' name='$2'><address>dynamic</address><paused>$3</paused></device>"; }
folder() {
  mkdir -p "$1/.stfolder"
  echo "$1" >"$1/notes.txt"
  echo "<folder id='$2' label='$1' path='$DATA/$1' type='sendreceive' rescanIntervalS='3600'>
    <device id='$me'/><device id='$3'/><paused>$4</paused><versioning type='$5'/></folder>"
}

start() {
  me=$(identity home) phone=$(identity phone) laptop=$(identity laptop)
  # With discovery off, a "dynamic" address resolves to nothing, so the other devices are never dialled.
  cat >home/config.xml <<END
<configuration version="36">
  $(folder Documents docs-4k2 "$laptop" false trashcan) $(folder Photos photos-9x1 "$phone" false '') $(folder Music music-7q5 "$laptop" true '')
  $(device "$me" 'Study PC' false) $(device "$phone" "Robin phone" false) $(device "$laptop" 'Work laptop' true)
  <gui enabled="true" tls="false"><address>127.0.0.1:$PORT</address><theme>light</theme></gui>
  <options>
    <listenAddress>tcp://127.0.0.1:18267</listenAddress>
    <globalAnnounceEnabled>false</globalAnnounceEnabled><localAnnounceEnabled>false</localAnnounceEnabled>
    <relaysEnabled>false</relaysEnabled><natEnabled>false</natEnabled><stunKeepaliveStartS>0</stunKeepaliveStartS>
    <urAccepted>-1</urAccepted><urSeen>3</urSeen><crashReportingEnabled>false</crashReportingEnabled>
    <autoUpgradeIntervalH>0</autoUpgradeIntervalH><startBrowser>false</startBrowser>
  </options>
</configuration>
END
  spawn syncthing serve --home="$DATA/home" --no-browser --no-restart --no-upgrade --no-default-folder
}

main "$@"
