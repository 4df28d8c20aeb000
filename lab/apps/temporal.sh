#!/bin/sh
NAME=temporal PORT=18247
. "$(dirname "$0")/lib.sh"

install() { conda temporalio-cli=1.7.0; }

temporal() { "$STATE/env/bin/temporal" "$@" --address 127.0.0.1:18248 >>"$STATE/log"; }

start() {
  spawn env TEMPORAL_VERSION_CHECK_DISABLED=1 "$STATE/env/bin/temporal" server start-dev --ip 127.0.0.1 --port 18248 \
    --ui-port $PORT --namespace shop --dynamic-config-value frontend.enableServerVersionCheck=false
  await temporal workflow list
  for run in SendInvoice:invoice-march ShipOrder:order-1042 ShipOrder:order-1043 Refund:refund-77; do
    temporal workflow start --task-queue shop --type "${run%:*}" --workflow-id "${run#*:}" --input '{"customer":"Maria"}'
  done
  temporal workflow terminate --workflow-id refund-77
  for plan in Backup:nightly-backup Report:weekly-report; do
    temporal schedule create --schedule-id "${plan#*:}" --cron '0 3 * * 1' --task-queue shop --type "${plan%:*}"
  done
}

main "$@"
