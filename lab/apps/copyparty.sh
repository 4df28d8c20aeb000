#!/bin/sh
NAME=copyparty PORT=18288
. "$(dirname "$0")/lib.sh"

install() { pypi copyparty==1.20.29; }

start() {
  mkdir -p files/Invoices files/Recipes 'files/Holiday photos'
  printf '# Shopping\n\n- Flour\n- Eggs\n' >files/shopping.md
  printf 'item,cost\nRent,900\nPower,80\n' >files/budget.csv
  echo 'Agreed to repaint the hall in May.' >files/meeting-notes.txt
  for month in January February March; do echo "Invoice for $month" >"files/Invoices/$month.txt"; done
  printf '# Pancakes\n\nWhisk, rest and fry.\n' >files/Recipes/pancakes.md
  # Discovery and the version check are off by default.
  spawn env XDG_CONFIG_HOME="$DATA/config" "$STATE/venv/bin/copyparty" -i 127.0.0.1 -p "$PORT" --http-only --no-crt --no-thumb \
    --name 'Family files' -a "robin:$PASSWORD" -v files::A,robin -e2dsa --shr /shared --chpw
}

main "$@"
