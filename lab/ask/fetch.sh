#!/bin/sh
# Puts the pages that judge/real.txt and fit/real.txt ask about into DIR, as DIR/NAME.html.
# They are other people's work, so they come from packages and are never committed.
# Debian's archive drops old versions, so its packages are not pinned: each comment gives the
# Debian 12 version that the answers were copied from, and the page's licence.
set -eu
[ $# -eq 1 ] || { echo "usage: fetch.sh DIR" >&2; exit 2; }
mkdir -p "$1"
out=$(cd "$1" && pwd)
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
cd "$tmp"

# deb NAME PACKAGE PATH, with PATH under usr/share
deb() {
  [ -d "$2" ] || { apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$2"; dpkg-deb -x "$2"_*.deb "$2"; }
  cp "$2/usr/share/$3" "$out/$1.html"
}

# pack NAME PACKAGE@VERSION PATH
pack() {
  [ -d "$2" ] || { mkdir "$2"; tar -xzf "$(npm pack --silent "$2")" -C "$2"; }
  cp "$2/package/$3" "$out/$1.html"
}

# legal NAME: a template from express-legal, with its blanks filled in as its server would.
legal() {
  pack "$1" express-legal@1.3.2 "$1.html"
  sed -e '/{{#css}}/,/{{\/css}}/d; /{{#js}}/,/{{\/js}}/d; s/{{{head}}}/<meta charset="utf-8">/' \
    -e 's/{{companyName}}/Clipnest/g; s/{{COMPANYNAME}}/CLIPNEST/g; s/{{domain}}/clipnest.example/g' \
    -e 's/{{email}}/legal@clipnest.example/g; s/{{state}}/Oregon/g; s/{{lastModified}}/4 March 2021/g' \
    -e 's/{{contactUrl}}/#contact/g' "$out/$1.html" >filled
  cp filled "$out/$1.html"
}

# For judging.
legal privacy-policy # MIT
legal terms-of-service # MIT
deb shogi-rules gnushogi doc/gnushogi/html/The-rules-of-shogi.html # 1.4.2-7, GPL-1+
deb keepass-keys keepass2-doc doc/keepass2/Chm/help/base/keys.html # 2.47+dfsg-2, GPL-2+
deb django-faq python-django-doc doc/python-django-doc/html/faq/general.html # 3:3.2.25-0+deb12u8, BSD-3-Clause
deb exiftool-install libimage-exiftool-perl doc/libimage-exiftool-perl/html/install.html # 12.57+dfsg-1, Artistic or GPL-1+
deb charis-history fonts-sil-charis doc/fonts-sil-charis/documentation/history.html # 6.101-1, OFL-1.1
deb wordpress-readme wordpress wordpress/readme.html # 6.1.17+dfsg1-0+deb12u1, GPL-2+
deb homebank-lexicon homebank-data doc/homebank-data/help/00-lexicon.html # 5.6.2-1, GPL-2+
deb tuxpaint-stamps-ja tuxpaint-data doc/tuxpaint-data/ja_JP.UTF-8/html/ADVANCED-STAMPS-HOWTO.html # 1:0.9.28-sdl2-1, GPL-2+
deb libreoffice-signatures-de libreoffice-help-de libreoffice/help/de/text/shared/guide/digital_signatures.html # 4:7.4.7-1+deb12u14, MPL-2.0
deb grisbi-loans-fr grisbi-common doc/grisbi/fr/grisbi-manuel017.html # 2.0.5-1, GFDL-1.1+

# For fitting. No package serves both parts.
pack npm-disputes npm@2.15.12 html/doc/misc/npm-disputes.html # Artistic-2.0
deb cups-licence cups-server-common cups/doc-root/help/license.html # 2.4.2-3+deb12u11, Apache-2.0
deb cups-options cups-server-common cups/doc-root/help/options.html # 2.4.2-3+deb12u11, Apache-2.0
deb bridges-rules sgt-puzzles sgt-puzzles/help/en/bridges.html # 20230122.806ae71-2, MIT
deb sqlite-support sqlite3-doc doc/sqlite3/prosupport.html # 3.40.1-2+deb12u2, public domain
deb sphinx-conduct sphinx-doc doc/sphinx-doc/html/internals/code-of-conduct.html # 5.3.0-4, BSD-2-Clause
deb privoxy-faq privoxy doc/privoxy/faq/general.html # 3.0.34-1, GPL-2+
deb privoxy-news privoxy doc/privoxy/user-manual/whatsnew.html # 3.0.34-1, GPL-2+
deb hplip-troubleshooting hplip-doc doc/hplip-doc/troubleshooting.html # 3.22.10+dfsg0-2+deb12u1, GPL-2+
deb micropolis-inside micropolis-data games/micropolis/manual/inside.html # 0.0.20071228-10, GPL-3+
deb httrack-abuse httrack-doc httrack/html/abuse.html # 3.49.4-1, GPL-3+
deb lame-introduction lame-doc doc/lame-doc/html/introduction.html # 3.100-6, LGPL-2+
deb keepassxc-start keepassxc keepassxc/docs/KeePassXC_GettingStarted.html # 2.7.4+dfsg.1-2, GPL-2 or GPL-3
deb debian-basics-zh debian-faq-zh-cn doc/debian/FAQ/zh-cn/basic-defs.zh-cn.html # 11.1, the FAQ's own copyleft notice
deb debian-support-ko debian-faq-ko doc/debian/FAQ/ko/support.ko.html # 11.1, the FAQ's own copyleft notice
deb lilypond-features-es lilypond-doc-html-es doc/lilypond/html/Documentation/web/features.es.html # 2.24.1-2, GFDL-1.3+
