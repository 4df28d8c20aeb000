#!/bin/sh
# Labelled on SPIP 4.4.30, from Debian 13. Debian 12 lacks it, so its packages are unpacked rather than installed.
NAME=spip PORT=18205
. "$(dirname "$0")/lib.sh"

install() {
  debian php-cli php-xml php-sqlite3 php-mbstring php-zip php-gd sqlite3
  [ -d "$STATE/root" ] && return
  cd "$STATE"
  mkdir -p lists/partial
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(mirror) trixie main" >sources.list
  for step in update 'download spip php-algo26-idna-convert php-jakeasmith-http-build-url php-getid3 php-psr-container
    php-symfony-dependency-injection php-symfony-deprecation-contracts php-symfony-filesystem php-symfony-service-contracts
    php-symfony-var-exporter
    libjs-jquery libjs-jquery-form libjs-jquery-jstree libjs-mediaelement libjs-prefix-free
    libjs-twitter-bootstrap-datepicker node-js-cookie'; do
    apt-get -qq -o Dir::Etc::SourceList="$STATE/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$STATE/lists" -o Dir::Cache="$STATE" $step
  done
  for deb in *.deb; do dpkg -x "$deb" root; done
  find root/usr/share/spip -lname '/*' -delete
  grep -rl /usr/share/php root --include=autoload.php | xargs sed -i "s|/usr/share/php|$STATE/root&|"
  sed -i "s|/usr/share/spip|$DATA/www|" root/usr/share/php/SpipLeague/Component/Kernel/InstallationDetector.php
}

visit() { curl -fsL -b cookies -c cookies -H 'Accept-Language: fr' -d "$2" "$URL/ecrire/?exec=$1" >>"$STATE/log"; }

start() {
  cp -rL "$STATE/root/usr/share/spip" www 2>/dev/null || true # Some of its links dangle.
  mkdir -p www/tmp www/local www/IMG www/config
  # No scheduled jobs, and no fetching: its update check has no switch.
  cat >www/config/mes_options.php <<'END'
<?php
define('_DEBUG_BLOCK_QUEUE', true);
if (PHP_VERSION_ID < 80400) {
  function array_any($all, $test) { foreach ($all as $key => $one) if ($test($one, $key)) return true; return false; }
}
END
  sed -i 's/^function recuperer_url(.*{$/& return false;/' www/ecrire/inc/distant.php
  php_server www
  await curl -s "$URL/"
  visit install 'etape=chmod'
  visit install 'etape=2&chmod=511&server_db=sqlite3&adresse_db=localhost'
  visit install 'etape=3&chmod=511&server_db=sqlite3&adresse_db=localhost&choix_db=new_spip&table_new=spip&tprefix=spip'
  visit install "etape=3b&server_db=sqlite3&nom=Robin&email=robin@example.test&login=robin&pass=$PASSWORD&pass_verif=$PASSWORD"
  visit install 'etape=4'
  visit install 'etape=fin'
  sqlite3 www/config/bases/spip.sqlite <<'END'
replace into spip_meta (nom, valeur) values ('nom_site', 'Gazette du village'), ('articles_mots', 'oui'), ('activer_breves', 'oui'),
  ('documents_objets', 'spip_articles'), ('activer_statistiques', 'oui'), ('messagerie_agenda', 'oui'), ('forum_prive_objets', 'oui');
insert into spip_rubriques (id_rubrique, id_secteur, titre, statut, lang) values (1, 1, 'Vie locale', 'publie', 'fr'), (2, 2, 'Recettes', 'publie', 'fr');
insert into spip_articles (id_rubrique, id_secteur, titre, texte, statut, date, lang, accepter_forum) values
  (1, 1, 'Fête de la musique', 'Rendez-vous sur la place.', 'publie', '2026-06-01 10:00:00', 'fr', 'pos'),
  (1, 1, 'Travaux rue des Lilas', 'La rue ferme lundi.', 'prop', '2026-06-08 10:00:00', 'fr', 'pos'),
  (2, 2, 'Tarte aux pommes', 'Six pommes et du beurre.', 'publie', '2026-05-02 10:00:00', 'fr', 'pos'),
  (2, 2, 'Soupe au potiron', 'À compléter.', 'prepa', '2026-06-10 10:00:00', 'fr', 'pos');
insert into spip_auteurs (nom, login, email, statut) values ('Marie Dupont', 'marie', 'marie@example.test', '1comite'), ('Karim Benali', 'karim', 'karim@example.test', '1comite');
insert into spip_auteurs_liens (id_auteur, id_objet, objet) values (1, 1, 'article'), (2, 2, 'article'), (3, 3, 'article'), (1, 4, 'article');
insert into spip_groupes_mots (titre, tables_liees, minirezo) values ('Saisons', 'articles', 'oui');
insert into spip_mots (titre, id_groupe, type) values ('Été', 1, 'Saisons'), ('Automne', 1, 'Saisons');
insert into spip_forum (id_objet, objet, id_thread, titre, texte, auteur, statut, date_heure) values
  (1, 'article', 1, 'Horaires', 'À quelle heure ?', 'Lucie', 'publie', '2026-06-02 10:00:00'), (3, 'article', 2, 'Délicieuse', 'Merci !', 'Paul', 'prop', '2026-06-03 10:00:00');
END
  rm -f www/tmp/meta_cache.php
}

main "$@"
