#!/bin/sh
NAME=pretalx PORT=18223
. "$(dirname "$0")/lib.sh"

install() { pypi pretalx==2025.2.2 Django==5.2.20 Faker freezegun; }

start() {
  cat >settings.py <<END
from pretalx.settings import *
STORAGES['staticfiles']['BACKEND'] = 'django.contrib.staticfiles.storage.StaticFilesStorage'
WHITENOISE_USE_FINDERS = VITE_IGNORE = True
PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher']
EMAIL_BACKEND = 'django.core.mail.backends.dummy.EmailBackend'
END
  export PYTHONPATH="$DATA" DJANGO_SETTINGS_MODULE=settings PRETALX_DATA_DIR="$DATA" PRETALX_DEBUG=False \
    PRETALX_SITE_URL="$URL" PRETALX_FILESYSTEM_STATIC="$DATA/static"
  "$STATE/venv/bin/python" >>"$STATE/log" 2>&1 <<END
import django; django.setup()
from django.core.management import call_command
call_command('migrate')
from pretalx.common.models.settings import GlobalSettings
from pretalx.person.models import User
settings = GlobalSettings().settings
settings.update_check_enabled, settings.update_check_ack = False, True
User.objects.create_user(email='robin@example.com', name='Robin', password='$PASSWORD', is_administrator=True)
call_command('create_test_event', seed='1')
END
  spawn "$STATE/venv/bin/django-admin" runserver --noreload "127.0.0.1:$PORT"
}

main "$@"
