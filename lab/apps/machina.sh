#!/bin/sh
NAME=machina PORT=18283
. "$(dirname "$0")/lib.sh"

install() { pypi django-machina==1.3.1 Django==4.2.20 'setuptools<80'; }

start() {
  cat >settings.py <<END
from machina import MACHINA_MAIN_STATIC_DIR, MACHINA_MAIN_TEMPLATE_DIR
SECRET_KEY, DEBUG, ROOT_URLCONF, STATIC_URL, USE_TZ = 'throw-away', True, 'urls', '/static/', True
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': '$DATA/forum.db'}}
INSTALLED_APPS = ['django.contrib.' + a for a in 'admin auth contenttypes sessions messages staticfiles'.split()]
INSTALLED_APPS += ['mptt', 'haystack', 'widget_tweaks', 'machina'] + ['machina.apps.forum' + a for a in (
    '', '_conversation', '_conversation.forum_attachments', '_conversation.forum_polls', '_feeds', '_moderation',
    '_search', '_tracking', '_member', '_permission')]
MIDDLEWARE = ['django.contrib.sessions.middleware.SessionMiddleware', 'django.middleware.csrf.CsrfViewMiddleware',
    'django.contrib.auth.middleware.AuthenticationMiddleware', 'django.contrib.messages.middleware.MessageMiddleware',
    'machina.apps.forum_permission.middleware.ForumPermissionMiddleware']
TEMPLATES = [{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'DIRS': [MACHINA_MAIN_TEMPLATE_DIR], 'APP_DIRS': True,
    'OPTIONS': {'context_processors': ['django.template.context_processors.request', 'django.contrib.auth.context_processors.auth',
        'django.contrib.messages.context_processors.messages', 'machina.core.context_processors.metadata']}}]
STATICFILES_DIRS = [MACHINA_MAIN_STATIC_DIR]
CACHES = {name: {'BACKEND': 'django.core.cache.backends.locmem.LocMemCache'} for name in ('default', 'machina_attachments')}
HAYSTACK_CONNECTIONS = {'default': {'ENGINE': 'haystack.backends.simple_backend.SimpleEngine'}}
MACHINA_FORUM_NAME = 'Allotment Club'
END
  cat >urls.py <<END
from django.contrib import admin
from django.urls import include, path
urlpatterns = [path('admin/', admin.site.urls), path('', include('machina.urls'))]
END
  export PYTHONPATH="$DATA" DJANGO_SETTINGS_MODULE=settings
  "$STATE/venv/bin/django-admin" migrate >>"$STATE/log" 2>&1
  "$STATE/venv/bin/python" >>"$STATE/log" 2>&1 <<END
import django; django.setup()
from django.contrib.auth.models import User
from machina.apps.forum.models import Forum
from machina.apps.forum_conversation.models import Post, Topic
robin = User.objects.create_superuser('robin', 'robin@example.test', '$PASSWORD')
maria, ken = (User.objects.create_user(name) for name in ('maria', 'ken'))
garden = Forum.objects.create(name='In the garden', type=Forum.FORUM_CAT)
veg, fruit, swap = (Forum.objects.create(name=name, type=Forum.FORUM_POST, parent=garden) for name in ('Vegetables', 'Fruit trees', 'Swap and sell'))
for forum, subject, approved, posts in [
    (veg, 'Tomato leaves turning yellow', True, [(maria, 'It started at the bottom.'), (ken, 'Try watering less.'), (robin, 'Mine recovered with feed.')]),
    (veg, 'Keeping slugs off lettuce', True, [(ken, 'Copper tape did nothing.')]),
    (fruit, 'When to prune apples', True, [(robin, 'Is February too late?')]),
    (swap, 'Wheelbarrow for sale', False, [(maria, 'Barely used.')]),
]:
    topic = Topic.objects.create(forum=forum, poster=posts[0][0], subject=subject, type=0, status=0, approved=approved)
    for poster, text in posts: Post.objects.create(topic=topic, poster=poster, subject=subject, content=text, approved=approved)
END
  spawn "$STATE/venv/bin/django-admin" runserver --noreload "127.0.0.1:$PORT"
}

main "$@"
