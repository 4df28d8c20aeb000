#!/bin/sh
NAME=wagtail PORT=18261
. "$(dirname "$0")/lib.sh"

install() { pypi wagtail==8.1.1 django==5.2.20; }

manage() { "$STATE/venv/bin/python" manage.py "$@" >>"$STATE/log" 2>&1; }

start() {
  "$STATE/venv/bin/wagtail" start museum . >>"$STATE/log"
  cat >>museum/settings/dev.py <<END
WAGTAIL_SITE_NAME = 'Harbour Museum'
WAGTAILADMIN_BASE_URL = '$URL'
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
WAGTAILEMBEDS_FINDERS = []
PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher'] # Quick, so that signing in ends before a crawl begins.
END
  cat >>home/models.py <<'END'

from wagtail.fields import RichTextField
class Article(Page):
    template = 'home/home_page.html'
    date = models.DateField(null=True, blank=True)
    photo = models.ForeignKey('wagtailimages.Image', null=True, blank=True, on_delete=models.SET_NULL)
    body = RichTextField(blank=True)
    content_panels = Page.content_panels + ['date', 'photo', 'body']
END
  echo '<h1>{{ page.title }}</h1>' >home/templates/home/home_page.html
  manage makemigrations home
  manage migrate
  manage shell -c "
import io, PIL.Image
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from wagtail.contrib.redirects.models import Redirect
from wagtail.documents.models import Document
from wagtail.images.models import Image
from wagtail.models import Site
from home.models import Article, HomePage
Site.objects.update(hostname='127.0.0.1', port=$PORT)
robin = User.objects.create_superuser('robin', 'robin@example.test', '$PASSWORD', first_name='Robin', last_name='Hale')
for first, last in ('Maria', 'Lopez'), ('Ken', 'Sato'): User.objects.create_user(first.lower(), first_name=first, last_name=last)
for title, live in ('Opening hours', True), ('School visits', True), ('Summer exhibition', False), ('Gift shop', True):
    page = HomePage.objects.get().add_child(instance=Article(title=title, live=False, owner=robin, body='<p>All are welcome.</p>'))
    revision = page.save_revision(user=robin, log_action=True)
    if live: revision.publish(user=robin)
for title, colour in ('Lighthouse', 'gold'), ('Fishing boats', 'teal'), ('Main hall', 'tan'):
    data = io.BytesIO(); PIL.Image.new('RGB', (640, 480), colour).save(data, 'PNG')
    Image.objects.create(title=title, file=ContentFile(data.getvalue(), colour + '.png'))
for title in 'Floor plan', 'Annual report': Document.objects.create(title=title, file=ContentFile(b'Draft', title + '.txt'))
Redirect.add_redirect('/hours', page)"
  spawn "$STATE/venv/bin/python" manage.py runserver --noreload "127.0.0.1:$PORT"
}

main "$@"
