#!/bin/sh
NAME=trac PORT=18221
. "$(dirname "$0")/lib.sh"

install() { pypi Trac==1.6 'setuptools<80' Babel Pygments; }

start() {
  PATH=$STATE/venv/bin:$PATH
  trac-admin env initenv Lighthouse sqlite:db/trac.db >>"$STATE/log"
  trac-admin env permission add robin TRAC_ADMIN
  trac-admin env config set components 'tracopt.ticket.*' enabled
  python - <<'END'
from trac.env import Environment
from trac.ticket.model import Ticket
env = Environment('env')
env.db_transaction("update component set name='Website' where name='component1'")
env.db_transaction("update component set name='Mobile app' where name='component2'")
for n, name in enumerate(['Beta', 'Spring launch', 'Summer update', 'Someday'], 1):
    env.db_transaction('update milestone set name=%s where name=%s', (name, f'milestone{n}'))
for summary, kind, priority, owner, milestone in [
    ('Checkout page times out', 'defect', 'critical', 'robin', 'Beta'),
    ('Add a dark theme', 'enhancement', 'minor', 'maria', 'Spring launch'),
    ('Translate the help pages', 'task', 'major', 'ken', 'Spring launch'),
    ('Logo is blurry on tablets', 'defect', 'trivial', 'robin', 'Summer update'),
    ('Renew the certificate', 'task', 'blocker', 'maria', 'Beta'),
]:
    ticket = Ticket(env)
    ticket.populate(dict(summary=summary, type=kind, priority=priority, owner=owner, milestone=milestone,
                         reporter='ken', status='new', component='Website', description='Two customers wrote in about this.'))
    ticket.insert()
    ticket.save_changes('maria', 'I see it too.')
    ticket.save_changes('robin', 'I will look on Monday.')
END
  # Trac has no sign-in form, only HTTP authentication, so every request is robin's.
  spawn python -c "
import os; os.environ['TRAC_ENV'] = '$DATA/env'
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server
from trac.web.main import dispatch_request
class Server(ThreadingMixIn, WSGIServer): pass
make_server('127.0.0.1', $PORT, lambda e, s: dispatch_request({**e, 'REMOTE_USER': 'robin'}, s), Server).serve_forever()"
}

main "$@"
