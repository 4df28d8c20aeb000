#!/bin/sh
# Labelled on Zabbix 6.0.14, from Debian 12. Only the frontend runs, so no host is ever polled.
NAME=zabbix PORT=18207
. "$(dirname "$0")/lib.sh"

install() {
  debian lighttpd php-cgi php-cli php-mysql mariadb-server zabbix-frontend-php
  # The server's package is needed only for its schema.
  [ -d "$STATE/server" ] || (cd "$STATE" && apt-get -qq download zabbix-server-mysql && dpkg -x zabbix-server-mysql_*.deb server)
}

api() {
  curl -fs -H 'Content-Type: application/json' "$URL/api_jsonrpc.php" \
    -d "{\"jsonrpc\": \"2.0\", \"id\": 1, \"auth\": ${token:-null}, \"method\": \"$1\", \"params\": $2}" | tee -a "$STATE/log"
}

start() {
  database
  sql -e 'create database zabbix character set utf8mb4 collate utf8mb4_bin; set global innodb_flush_log_at_trx_commit = 0'
  for part in schema images data; do zcat "$(find "$STATE/server" -name "$part.sql.gz")" | sql zabbix; done
  sql zabbix -e "update users set username = 'robin', name = 'Robin', surname = 'Lee',
    passwd = '$(php -r "echo password_hash('$PASSWORD', PASSWORD_BCRYPT);")' where userid = 1;
    delete from widget where type = 'geomap'"
  cp -rL /usr/share/zabbix www 2>/dev/null || true # Some of its links dangle.
  sed -i "s|/etc/zabbix/|$DATA/|" www/include/classes/core/CConfigFile.php
  cat >zabbix.conf.php <<END
<?php
ini_set('mysqli.default_socket', '$DATA/db.sock');
\$DB = ['TYPE' => 'MYSQL', 'SERVER' => 'localhost', 'PORT' => '0', 'DATABASE' => 'zabbix', 'USER' => 'robin', 'PASSWORD' => '$PASSWORD', 'DOUBLE_IEEE754' => true];
\$ZBX_SERVER = '127.0.0.1'; \$ZBX_SERVER_PORT = '18217';
END
  php_server www
  await curl -fs "$URL/"
  token=$(api user.login "{\"username\": \"robin\", \"password\": \"$PASSWORD\"}" | grep -oE '"[0-9a-f]{32}"')
  for host in 'Mail server' 'Office printer' 'Shop database'; do
    api host.create "{\"host\": \"$host\", \"groups\": [{\"groupid\": 2}]}" >/dev/null
  done
  for user in maria ken; do
    api user.create "{\"username\": \"$user\", \"passwd\": \"$PASSWORD\", \"roleid\": 1, \"usrgrps\": [{\"usrgrpid\": 7}]}" >/dev/null
  done
}

main "$@"
