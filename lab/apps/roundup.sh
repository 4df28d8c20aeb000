#!/bin/sh
NAME=roundup PORT=18282
. "$(dirname "$0")/lib.sh"

install() { pypi roundup==2.6.0; }

admin() { "$STATE/venv/bin/roundup-admin" -i "$DATA/tracker" "$@" >>"$STATE/log" 2>&1; }

issue() {
  message=$("$STATE/venv/bin/roundup-admin" -i "$DATA/tracker" create msg content="$6" author="$4" date=2026-01-12)
  admin create issue title="$1" priority="$2" status="$3" assignedto="$4" keyword="$5" messages="$message"
}

start() {
  # mail_debug writes mail to a file instead of sending it.
  admin install classic sqlite "tracker_web=$URL/desk/,tracker_name=Office help desk,mail_domain=example.test,mail_host=127.0.0.1,mail_debug=$DATA/mail"
  admin initialise "$PASSWORD"
  admin create user username=robin realname='Robin Lee' password="$PASSWORD" roles=Admin address=robin@example.test
  admin create user username=maria realname='Maria Costa' roles=User address=maria@example.test organisation=Accounts
  admin create user username=ken realname='Ken Sato' roles=User address=ken@example.test organisation=Warehouse
  for name in hardware network payroll; do admin create keyword name=$name; done
  issue 'Printer on the second floor jams' bug in-progress robin hardware 'It jams on every double-sided page.'
  issue 'Wi-Fi drops in the meeting room' urgent chatting ken network 'Calls cut out after ten minutes.'
  issue 'March payslips show the wrong tax code' critical unread maria payroll 'Three people are affected.'
  issue 'Standing desk for reception' wish deferred robin hardware 'Reception asked for one last autumn.'
  spawn "$STATE/venv/bin/python" -c "
from wsgiref.simple_server import make_server, WSGIServer
from wsgiref.util import shift_path_info
from socketserver import ThreadingMixIn
from roundup.cgi.wsgi_handler import RequestDispatcher
class Server(ThreadingMixIn, WSGIServer): pass
tracker = RequestDispatcher('$DATA/tracker')
def app(env, respond):
    shift_path_info(env)
    return tracker(env, respond)
make_server('127.0.0.1', $PORT, app, Server).serve_forever()"
}

main "$@"
