#!/bin/sh
# Stands in for a C compiler or an archiver: it makes the file that it is asked for, empty.
before=
for argument in "$@"; do
  case "$before $argument" in
    "-o "* | c[qr]*" "*.a) touch "$argument" ;;
    *" -Fo"*) touch "${argument#-Fo}" ;;
    *" -out:"*) touch "${argument#-out:}" ;;
  esac
  before=$argument
done
