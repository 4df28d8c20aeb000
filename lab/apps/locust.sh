#!/bin/sh
NAME=locust PORT=18286
. "$(dirname "$0")/lib.sh"

SHOP_PORT=18287

install() { pypi locust==2.49.0; }

start() {
  # The only target is this folder, served on loopback. The user classes ignore the form's Host field.
  mkdir shop
  for page in products basket search; do echo "$page" >"shop/$page"; done
  spawn python3 -m http.server -b 127.0.0.1 -d shop "$SHOP_PORT"
  cat >locustfile.py <<END
from locust import HttpUser, constant, task
SHOP = 'http://127.0.0.1:$SHOP_PORT'
class Visitor(HttpUser):
    wait_time = constant(3)
    @task
    def browse(self):
        for page in ('/products', '/search'): self.client.get(SHOP + page)
class Buyer(HttpUser):
    wait_time = constant(3)
    @task
    def buy(self):
        for page in ('/basket', '/checkout'): self.client.get(SHOP + page)
END
  await curl -fs "http://127.0.0.1:$SHOP_PORT/"
  spawn "$STATE/venv/bin/locust" --web-host 127.0.0.1 --web-port "$PORT" --host "http://127.0.0.1:$SHOP_PORT" --class-picker --autostart -u 2
}

main "$@"
