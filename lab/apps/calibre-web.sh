#!/bin/sh
NAME=calibre-web PORT=18225
. "$(dirname "$0")/lib.sh"

install() { pypi calibreweb==0.6.27; }

start() {
  # Without `requests` it can neither check for updates nor look books up.
  cat >run.py <<END
import requests
def offline(*args, **kwargs): raise requests.ConnectionError('offline')
requests.Session.send = offline
from calibreweb.__main__ import main
main()
END
  export CALIBRE_DBPATH="$DATA" CALIBRE_PORT=$PORT CACHE_DIRECTORY="$DATA/cache"
  "$STATE/venv/bin/python" run.py -s "admin:Aa1-$PASSWORD" >>"$STATE/log" 2>&1 || true
  "$STATE/venv/bin/python" >>"$STATE/log" 2>&1 <<END
import os, sqlite3, sys, calibreweb
sys.path.insert(0, calibreweb.__path__[0])
from cps import db
from sqlalchemy import create_engine
from sqlalchemy.schema import CreateTable
from werkzeug.security import generate_password_hash
os.mkdir('books')
library = sqlite3.connect('books/metadata.db', isolation_level=None)
for table in db.Base.metadata.sorted_tables:
    library.execute(str(CreateTable(table).compile(create_engine('sqlite://'))).replace('calibre.', '').replace('series_index VARCHAR', 'series_index REAL'))
library.execute("insert into library_id values (1, 'throw-away')")
library.execute("insert into languages values (1, 'kor')")
for n, (title, author, tag) in enumerate([('날개', '이상', '소설'), ('진달래꽃', '김소월', '시'), ('동백꽃', '김유정', '단편'),
        ('홍길동전', '허균', '고전'), ('Pride and Prejudice', 'Jane Austen', '로맨스')], 1):
    os.mkdir(f'books/{n}')
    open(f'books/{n}/book.txt', 'w').write(title)
    day = f'2026-01-0{n} 10:00:00'
    library.execute('insert into books (id, title, sort, author_sort, timestamp, pubdate, last_modified, series_index, path, has_cover, uuid) '
        'values (?, ?, ?, ?, ?, ?, ?, 1, ?, 0, ?)', (n, title, title, author, day, day, day, n, n))
    library.execute("insert into authors values (?, ?, ?, '')", (n, author, author))
    library.execute('insert into tags values (?, ?)', (n, tag))
    library.execute("insert into data values (?, ?, 'TXT', 2000, 'book')", (n, n))
    for link, other in ('authors', n), ('tags', n), ('languages', 1):
        library.execute(f'insert into books_{link}_link values (?, ?)', (n, other))
app = sqlite3.connect('app.db', isolation_level=None)
app.execute("update settings set config_calibre_dir = '$DATA/books', config_uploading = 1, config_ratelimiter = 0")
app.execute("update user set name = 'robin', locale = 'ko', password = ? where id = 1", (generate_password_hash('$PASSWORD'),))
app.execute("insert into shelf (id, name, is_public, user_id) values (1, '읽을 책', 0, 1), (2, '독서 모임', 1, 1)")
app.execute('insert into book_shelf_link (book_id, shelf, "order") values (1, 1, 1), (3, 1, 2)')
END
  spawn "$STATE/venv/bin/python" run.py -i 127.0.0.1
}

main "$@"
