#!/bin/sh
NAME=postorius PORT=18264
. "$(dirname "$0")/lib.sh"

install() { pypi postorius==1.3.13 mailman==3.3.10 'sqlalchemy<2.1'; }

django() { env PYTHONPATH=. DJANGO_SETTINGS_MODULE=settings "$STATE/venv/bin/django-admin" "$@" >>"$STATE/log" 2>&1; }
api() { path=$1; shift; curl -fs -u restadmin:restpass "http://127.0.0.1:18268/3.1/$path" "$@" >>"$STATE/log"; }

start() {
  # Only Mailman's REST runner starts, so no mail is taken in or sent.
  cat >mailman.cfg <<END
[mailman]
layout: here
[webservice]
hostname: 127.0.0.1
port: 18268
workers: 1
[mta]
incoming: mailman.mta.null.NullMTA
END
  cat >settings.py <<'END'
DEBUG, SECRET_KEY, SITE_ID, ROOT_URLCONF, STATIC_URL, LOGIN_REDIRECT_URL = True, 'throw-away', 1, 'urls', '/static/', 'list_index'
INSTALLED_APPS = ['django.contrib.' + app for app in 'admin auth contenttypes sessions sites messages staticfiles humanize'.split()] + [
    'postorius', 'django_mailman3', 'django_gravatar', 'allauth', 'allauth.account', 'allauth.socialaccount']
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'web.db'}}
MIDDLEWARE = ['django.contrib.sessions.middleware.SessionMiddleware', 'django.middleware.csrf.CsrfViewMiddleware',
    'django.contrib.auth.middleware.AuthenticationMiddleware', 'django.contrib.messages.middleware.MessageMiddleware',
    'allauth.account.middleware.AccountMiddleware', 'postorius.middleware.PostoriusMiddleware']
TEMPLATES = [{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'APP_DIRS': True, 'OPTIONS': {'context_processors': [
    'django.template.context_processors.request', 'django.contrib.auth.context_processors.auth',
    'django.contrib.messages.context_processors.messages', 'django_mailman3.context_processors.common',
    'postorius.context_processors.postorius']}}]
EMAIL_BACKEND, LOGIN_URL, HYPERKITTY_ENABLE_GRAVATAR = 'django.core.mail.backends.dummy.EmailBackend', 'account_login', False
PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher'] # Quick, so that signing in ends before a crawl begins.
MAILMAN_REST_API_URL, MAILMAN_REST_API_USER, MAILMAN_REST_API_PASS = 'http://127.0.0.1:18268', 'restadmin', 'restpass'
LOGOUT_URL = 'account_logout'
POSTORIUS_TEMPLATE_BASE_URL = 'http://127.0.0.1:18264'
END
  cat >urls.py <<'END'
from django.contrib import admin
from django.urls import include, path
urlpatterns = [path('admin/', admin.site.urls), path('', include('postorius.urls')), path('', include('django_mailman3.urls')), path('accounts/', include('allauth.urls'))]
END
  spawn "$STATE/venv/bin/runner" -C "$DATA/mailman.cfg" --runner=rest:0:1
  django migrate
  await api system/versions
  api domains -d mail_host=example.test
  for list in choir allotments parents; do api lists -d "fqdn_listname=$list@example.test"; done
  for name in Robin Maria Ken Aisha; do
    api members -d "list_id=choir.example.test&subscriber=$(echo $name | tr A-Z a-z)@example.test&display_name=$name" \
      -d 'pre_verified=1&pre_confirmed=1&pre_approved=1&send_welcome_message=0'
  done
  api members -d 'list_id=choir.example.test&subscriber=robin@example.test&role=owner'
  for address in spammer sales; do api lists/choir.example.test/bans -d "email=$address@junk.test"; done
  django shell -c "
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
robin = User.objects.create_superuser('robin', 'robin@example.test', '$PASSWORD')
EmailAddress.objects.create(user=robin, email=robin.email, verified=True, primary=True)"
  spawn env PYTHONPATH=. DJANGO_SETTINGS_MODULE=settings "$STATE/venv/bin/django-admin" runserver --noreload "127.0.0.1:$PORT"
}

main "$@"
