#!/bin/sh
# Labelled on Roundcube 1.6.5, from Debian 12.
NAME=roundcube PORT=18202
. "$(dirname "$0")/lib.sh"

install() { debian lighttpd php-cgi php-cli sqlite3 roundcube roundcube-sqlite3 roundcube-plugins dovecot-imapd; }

letter() {
  printf 'From: %s\nTo: robin@example.test\nDate: %s Mar 2026 09:30:00 +0000\nSubject: %s\n\n%s\n' "$2" "$1" "$3" "$4" >"mail/cur/$1.seed:2,$5"
}

start() {
  mkdir -p config temp mail/cur mail/new mail/tmp
  letter 02 'Maria Santos <maria@example.test>' 'Lunch on Friday?' 'The new place by the river, at noon?' S
  letter 05 'City Water <billing@example.test>' 'Your March invoice' 'You owe 42.10, due on the 30th.' SF
  letter 09 'Ken Ito <ken@example.test>' 'Photos from the hike' 'I will bring prints next week.' ''
  letter 11 'Dr Patel <clinic@example.test>' 'Appointment reminder' 'Tuesday at ten.' ''
  for folder in Drafts Sent Junk Trash Archive Receipts Travel; do mkdir -p "mail/.$folder/cur"; echo $folder; done >mail/subscriptions
  chown -R nobody:nogroup mail
  cat >dovecot.conf <<END
base_dir = $DATA/run
state_dir = $DATA/run
log_path = /dev/stderr
protocols = imap
listen = 127.0.0.1
ssl = no
mail_location = maildir:$DATA/mail
passdb {
  driver = static
  args = password=$PASSWORD
}
userdb {
  driver = static
  args = uid=nobody gid=nogroup
}
service imap-login {
  inet_listener imap {
    port = 18212
  }
}
END
  spawn /usr/sbin/dovecot -F -c "$DATA/dovecot.conf"
  cp /etc/roundcube/defaults.inc.php /etc/roundcube/mimetypes.php config/
  # Nothing can be sent: the outgoing server is the IMAP port.
  cat >config/config.inc.php <<END
<?php
\$config = ['db_dsnw' => 'sqlite:///$DATA/mail.db', 'imap_host' => '127.0.0.1:18212', 'smtp_host' => '127.0.0.1:18212',
  'mail_domain' => 'example.test', 'des_key' => 'throw-away-throw-away-24', 'temp_dir' => '$DATA/temp', 'log_dir' => '$DATA/temp',
  'enable_spellcheck' => false, 'session_lifetime' => 600, 'archive_mbox' => 'Archive', 'plugins' => ['archive', 'zipdownload', 'markasjunk']];
END
  sqlite3 mail.db </usr/share/roundcube/SQL/sqlite.initial.sql
  sqlite3 mail.db <<'END'
insert into users (user_id, username, mail_host) values (1, 'robin', '127.0.0.1');
insert into identities (user_id, standard, name, email) values (1, 1, 'Robin Lee', 'robin@example.test'), (1, 0, 'Corner Bakery', 'shop@example.test');
insert into contacts (user_id, name, firstname, surname, email) values (1, 'Maria Santos', 'Maria', 'Santos', 'maria@example.test'),
  (1, 'Ken Ito', 'Ken', 'Ito', 'ken@example.test'), (1, 'Anita Patel', 'Anita', 'Patel', 'clinic@example.test');
insert into contactgroups (user_id, name) values (1, 'Family'), (1, 'Book club');
insert into responses (user_id, name, data) values (1, 'Thanks for your order', 'It is on its way.'), (1, 'Closed on Mondays', 'See you on Tuesday.');
END
  export ROUNDCUBE_CONFIG_DIR="$DATA/config" RCUBE_CONFIG_PATH="$DATA/config/"
  php_server /var/lib/roundcube/public_html
}

main "$@"
