#!/bin/sh
NAME=octoprint PORT=18281
. "$(dirname "$0")/lib.sh"

install() { pypi OctoPrint==1.11.8; }

start() {
  cat >config.yaml <<END
appearance: {name: Workshop printer}
serial: {autoconnect: true, port: VIRTUAL, blacklistedPorts: ['/dev/*']}
server:
  firstRun: false
  onlineCheck: {enabled: false}
  pluginBlacklist: {enabled: false}
  pythonEolCheck: {enabled: false}
  seenWizards: {corewizard: 4, backup: null, classicwebcam: 1, file_check: 1}
plugins:
  virtual_printer: {enabled: true}
  _disabled: [announcements, discovery, errortracking, tracking, softwareupdate, pluginmanager, health_check, achievements, classicwebcam]
END
  mkdir uploads
  for name in phone-stand cable-clip plant-pot; do printf 'G21\nG90\nG28\nG1 X20 Y20 Z0.2 E1 F1200\nG1 X60 E3\n' >"uploads/$name.gcode"; done
  "$STATE/venv/bin/octoprint" -b "$DATA" user add robin --password "$PASSWORD" --admin >>"$STATE/log" 2>&1
  "$STATE/venv/bin/octoprint" -b "$DATA" user add maria --password "$PASSWORD" >>"$STATE/log" 2>&1
  spawn "$STATE/venv/bin/octoprint" -b "$DATA" serve --iknowwhatimdoing --host 127.0.0.1 --port "$PORT"
  await curl -fs "$URL/login/"
}

main "$@"
