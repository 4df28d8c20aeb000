#!/bin/sh
# Labelled on DokuWiki 2022-07-31b, from Debian 12.
NAME=dokuwiki PORT=18203
. "$(dirname "$0")/lib.sh"

install() { debian lighttpd php-cgi php-cli php-xml dokuwiki; }

start() {
  cp -rL /usr/share/dokuwiki www 2>/dev/null || true # Some of its links dangle.
  # These two plugins call the makers' site.
  rm -rf www/lib/plugins/extension www/lib/plugins/popularity www/inc/preload.php www/conf www/data
  cp -rL /etc/dokuwiki www/conf
  for dir in attic cache index locks log media media_attic media_meta meta pages tmp; do mkdir -p "www/data/$dir"; done
  cp -rL /var/lib/dokuwiki/data/pages/wiki www/data/pages/
  cp -rL /var/lib/dokuwiki/data/media/wiki www/data/media/
  cat >www/conf/local.php <<END
<?php
\$conf = array_merge(\$conf, ['title' => 'Garden Club', 'savedir' => '$DATA/www/data', 'useacl' => 1, 'superuser' => '@admin',
  'subscribers' => 1, 'updatecheck' => 0, 'dnslookups' => 0, 'send404' => 0]);
END
  printf '* @ALL 1\n* @user 16\ncommittee:* @ALL 0\ncommittee:* @board 8\n' >www/conf/acl.auth.php
  hash=$(php -r "echo password_hash('$PASSWORD', PASSWORD_BCRYPT);")
  for user in 'robin:Robin Lee:admin,user' 'maria:Maria Santos:board,user' 'ken:Ken Ito:user'; do
    echo "$user" | awk -F: -v hash="$hash" '{ print $1 ":" hash ":" $2 ":" $1 "@example.test:" $3 }'
  done >www/conf/users.auth.php
  php >>"$STATE/log" <<'END'
<?php
define('DOKU_INC', getcwd() . '/www/'); define('NOSESSION', 1);
require DOKU_INC . 'inc/init.php';
$_SERVER += ['REMOTE_USER' => 'robin', 'HTTP_HOST' => '', 'SERVER_PORT' => ''];
$start = "====== Garden Club ======\nSee the [[planting calendar]], the [[tool shed]] and the [[committee:minutes]].\n";
foreach ([
  ['start', $start, 'First draft'],
  ['start', $start .= "===== Opening hours =====\nDawn to dusk.\n===== Membership fees =====\n20 a year.\n", 'Added fees'],
  ['start', $start . "===== Compost rules =====\nNo meat. See [[recipes]].\n", 'Compost rules'],
  ['planting calendar', "====== Planting calendar ======\n===== Spring =====\nPeas in the garden.\n===== Autumn =====\nGarlic.\n", ''],
  ['tool shed', "====== Tool shed ======\nBring garden tools back clean.\n", 'Shed rules'],
  ['committee:minutes', "====== Minutes ======\nThe garden gate needs paint.\n", 'March meeting'],
] as [$id, $text, $summary]) { saveWikiText(cleanID($id), $text, $summary); idx_addPage(cleanID($id)); sleep(1); }
END
  php_server www
}

main "$@"
