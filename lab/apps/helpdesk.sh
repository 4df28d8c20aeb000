#!/bin/sh
NAME=helpdesk PORT=18224
. "$(dirname "$0")/lib.sh"

install() { pypi django-helpdesk==2.6.1 Django==5.2.20; }

start() {
  cat >settings.py <<END
SECRET_KEY, DEBUG, ROOT_URLCONF, STATIC_URL, SITE_ID, LOGIN_URL = 'throw-away', True, 'urls', '/static/', 1, '/login/'
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': '$DATA/desk.db'}}
INSTALLED_APPS = ['django.contrib.' + a for a in 'admin auth contenttypes sessions sites messages staticfiles humanize'.split()]
INSTALLED_APPS += ['rest_framework', 'helpdesk']
MIDDLEWARE = ['django.contrib.sessions.middleware.SessionMiddleware', 'django.middleware.csrf.CsrfViewMiddleware',
    'django.contrib.auth.middleware.AuthenticationMiddleware', 'django.contrib.messages.middleware.MessageMiddleware']
TEMPLATES = [{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'APP_DIRS': True,
    'OPTIONS': {'context_processors': ['django.template.context_processors.request', 'django.contrib.auth.context_processors.auth',
        'django.contrib.messages.context_processors.messages']}}]
EMAIL_BACKEND = 'django.core.mail.backends.dummy.EmailBackend'
HELPDESK_TEAMS_MODE_ENABLED, HELPDESK_SHOW_CHANGE_PASSWORD, LOGIN_REDIRECT_URL = False, True, '/dashboard/'
END
  # The templates link to Django's admin, so its names must resolve, but its pages are not served.
  cat >urls.py <<END
from django.contrib import admin
from django.http import HttpResponseNotFound
from django.urls import include, path, re_path
urlpatterns = [re_path('^admin/', lambda request: HttpResponseNotFound()), path('admin/', admin.site.urls), path('', include('helpdesk.urls'))]
END
  export PYTHONPATH="$DATA" DJANGO_SETTINGS_MODULE=settings
  "$STATE/venv/bin/django-admin" migrate >>"$STATE/log" 2>&1
  "$STATE/venv/bin/python" >>"$STATE/log" 2>&1 <<END
import django; django.setup()
from datetime import timedelta
from django.contrib.auth.models import User
from django.utils.timezone import now
from helpdesk.models import *
robin = User.objects.create_superuser('robin', 'robin@example.com', '$PASSWORD')
maria = User.objects.create_user('maria', is_staff=True)
it, billing = (Queue.objects.create(title=t, slug=t.lower(), allow_public_submission=True) for t in ('Equipment', 'Billing'))
for title, queue, owner, status, who in [('Printer keeps jamming', it, robin, 1, 'ken'), ('Charged twice in March', billing, robin, 1, 'aiko'),
        ('Laptop for new starter', it, None, 1, 'robin'), ('Wrong address on invoice', billing, None, 1, 'luis'),
        ('Wifi drops upstairs', it, maria, 2, 'ken'), ('Refund for cancelled order', billing, robin, 3, 'aiko')]:
    ticket = Ticket.objects.create(title=title, queue=queue, assigned_to=owner, status=status, submitter_email=who + '@example.com',
        description='Please could someone look at this?', due_date=now() + timedelta(days=3))
    FollowUp.objects.create(ticket=ticket, title='Comment', comment='I will look on Monday.', public=True, user=robin)
for name in ('Accounts', 'Payments'):
    category = KBCategory.objects.create(name=name, title=name, slug=name.lower(), description='Common questions')
for title in ('Getting a receipt', 'Paying by bank transfer'):
    KBItem.objects.create(category=category, title=title, question=title, answer='Write to the billing team.')
for name in ('Newsletters', 'Bounces'):
    IgnoreEmail.objects.create(name=name, email_address=name.lower() + '@example.com')
END
  spawn "$STATE/venv/bin/django-admin" runserver --noreload "127.0.0.1:$PORT"
}

main "$@"
