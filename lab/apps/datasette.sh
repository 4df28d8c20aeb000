#!/bin/sh
NAME=datasette PORT=18263
. "$(dirname "$0")/lib.sh"

install() { pypi datasette==0.65.7; }

start() {
  python3 - <<'END'
import sqlite3
sqlite3.connect('library.db').executescript("""
create table authors (id integer primary key, name text, country text);
insert into authors values (1,'Jane Austen','England'),(2,'Natsume Soseki','Japan'),(3,'Jules Verne','France'),(4,'Mary Shelley','England');
create table books (id integer primary key, title text, author integer references authors(id), genre text, year integer, shelf text);
insert into books values (1,'Emma',1,'Romance',1815,'A'),(2,'Persuasion',1,'Romance',1817,'A'),(3,'Kokoro',2,'Drama',1914,'B'),
  (4,'Botchan',2,'Comedy',1906,'B'),(5,'The Mysterious Island',3,'Adventure',1875,'C'),(6,'Frankenstein',4,'Horror',1818,'C');
create virtual table books_fts using fts5(title, content="books"); insert into books_fts(books_fts) values ('rebuild');
create table loans (id integer primary key, book integer references books(id), borrower text, due text);
insert into loans values (1,1,'Maria','2026-03-02'),(2,3,'Ken','2026-03-09'),(3,6,'Maria','2026-04-01');
""")
sqlite3.connect('weather.db').executescript("""
create table rainfall (town text, month text, mm integer);
insert into rainfall values ('Leeds','January',71),('Leeds','February',54),('York','January',58),('York','February',43);
""")
END
  cat >metadata.json <<'END'
{"title": "Town open data", "databases": {"library": {"queries": {"by_borrower": {"title": "Loans by borrower",
  "sql": "select title, due from loans join books on books.id = book where borrower = :borrower"}}}}}
END
  spawn "$STATE/venv/bin/datasette" library.db weather.db -m metadata.json -h 127.0.0.1 -p "$PORT"
}

main "$@"
