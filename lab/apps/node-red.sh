#!/bin/sh
NAME=node-red PORT=18410
. "$(dirname "$0")/lib.sh"

install() { node_packages --ignore-scripts node-red@4.1.0; }

# No seeded node fires by itself or uses the network.
start() {
  cat >settings.js <<END
module.exports = { uiHost: "127.0.0.1", uiPort: $PORT, flowFile: "flows.json", credentialSecret: "$PASSWORD",
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } } };
END
  cat >flows.json <<'END'
[{"id":"garden","type":"tab","label":"Garden watering"},
 {"id":"heating","type":"tab","label":"Bakery heating"},
 {"id":"doorbell","type":"tab","label":"Front doorbell","disabled":true},
 {"id":"soil","z":"garden","type":"inject","name":"Soil reading","props":[{"p":"payload"}],"payload":"35","payloadType":"num","x":130,"y":100,"wires":[["dry"]]},
 {"id":"dry","z":"garden","type":"function","name":"Too dry?","func":"return msg.payload < 40 ? msg : null;","outputs":1,"x":310,"y":100,"wires":[["pump"]]},
 {"id":"pump","z":"garden","type":"debug","name":"Pump log","active":true,"tosidebar":true,"x":490,"y":100,"wires":[]},
 {"id":"oven","z":"heating","type":"inject","name":"Oven temperature","props":[{"p":"payload"}],"payload":"220","payloadType":"num","x":150,"y":100,"wires":[["maria"]]},
 {"id":"maria","z":"heating","type":"debug","name":"Tell Maria","active":true,"tosidebar":true,"x":380,"y":100,"wires":[]},
 {"id":"ring","z":"doorbell","type":"comment","name":"Ask Ken about the chime","x":190,"y":100,"wires":[]}]
END
  spawn node "$STATE/node_modules/node-red/red.js" --userDir "$DATA" --settings "$DATA/settings.js"
  await grep -q 'Started flows' "$STATE/log"
}

main "$@"
