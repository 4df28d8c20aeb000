#!/bin/sh
NAME=oscar PORT=18262
. "$(dirname "$0")/lib.sh"

install() { pypi 'django-oscar[sorl-thumbnail]==4.2.1' whoosh==2.7.4; }

django() { env PYTHONPATH=. DJANGO_SETTINGS_MODULE=settings "$STATE/venv/bin/django-admin" "$@" >>"$STATE/log" 2>&1; }

start() {
  cat >settings.py <<'END'
import oscar
from oscar.defaults import *
DEBUG, SECRET_KEY, SITE_ID, ROOT_URLCONF, STATIC_URL, MEDIA_URL, MEDIA_ROOT = True, 'throw-away', 1, 'urls', '/static/', '/media/', 'media'
INSTALLED_APPS = oscar.INSTALLED_APPS + ['sorl.thumbnail']
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'shop.db'}}
MIDDLEWARE = ['django.contrib.sessions.middleware.SessionMiddleware', 'django.middleware.csrf.CsrfViewMiddleware',
    'django.contrib.auth.middleware.AuthenticationMiddleware', 'django.contrib.messages.middleware.MessageMiddleware',
    'oscar.apps.basket.middleware.BasketMiddleware']
TEMPLATES = [{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'APP_DIRS': True, 'OPTIONS': {'context_processors': [
    'django.template.context_processors.request', 'django.contrib.auth.context_processors.auth',
    'django.contrib.messages.context_processors.messages', 'oscar.apps.search.context_processors.search_form',
    'oscar.apps.checkout.context_processors.checkout', 'oscar.core.context_processors.metadata']}}]
AUTHENTICATION_BACKENDS = ['oscar.apps.customer.auth_backends.EmailBackend']
HAYSTACK_CONNECTIONS = {'default': {'ENGINE': 'haystack.backends.whoosh_backend.WhooshEngine', 'PATH': 'index'}}
EMAIL_BACKEND = 'django.core.mail.backends.dummy.EmailBackend'
PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher'] # Quick, so that signing in ends before a crawl begins.
OSCAR_SHOP_NAME, OSCAR_INITIAL_ORDER_STATUS = 'Corner Shop', 'Pending'
OSCAR_ORDER_STATUS_PIPELINE = {'Pending': ('Shipped', 'Cancelled'), 'Shipped': (), 'Cancelled': ()}
END
  cat >urls.py <<'END'
from django.apps import apps
from django.urls import include, path
urlpatterns = [path('i18n/', include('django.conf.urls.i18n')), path('', include(apps.get_app_config('oscar').urls[0]))]
END
  django migrate
  django shell -c "
from decimal import Decimal
from django.contrib.auth.models import User
from oscar.apps.address.models import Country, UserAddress
from oscar.apps.basket.models import Basket
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.models import ProductClass
from oscar.apps.order.utils import OrderCreator
from oscar.apps.partner.models import Partner
from oscar.apps.partner.strategy import Default
from oscar.apps.shipping.methods import Free
from oscar.apps.checkout.calculators import OrderTotalCalculator
robin = User.objects.create_superuser('robin', 'robin@example.test', '$PASSWORD', first_name='Robin')
maria = User.objects.create_user('maria', 'maria@example.test', first_name='Maria', last_name='Lopez')
uk = Country.objects.create(iso_3166_1_a2='GB', printable_name='United Kingdom', is_shipping_country=True)
for street, town in ('12 Mill Lane', 'Leeds'), ('4 Castle Road', 'York'):
    UserAddress.objects.create(user=robin, first_name='Robin', last_name='Hale', line1=street, line4=town, country=uk)
kind, partner, goods = ProductClass.objects.create(name='Goods'), Partner.objects.create(name='Warehouse'), []
for title, shelf, price in ('Blue teapot', 'Kitchen', 24), ('Bread knife', 'Kitchen', 15), ('Watering can', 'Garden', 12), ('Wool blanket', 'Bedroom', 45):
    goods.append(kind.products.create(title=title))
    goods[-1].categories.add(create_from_breadcrumbs(shelf))
    goods[-1].stockrecords.create(partner=partner, partner_sku=title, price=Decimal(price), num_in_stock=20)
for user, items, ordered in (robin, goods[1:2], True), (maria, goods[2:], True), (robin, goods[::3], False):
    basket = Basket.objects.create(owner=user); basket.strategy = Default()
    for item in items: basket.add_product(item)
    if ordered:
        charge = Free().calculate(basket)
        OrderCreator().place_order(basket, OrderTotalCalculator().calculate(basket, charge), Free(), charge, user=user)
        basket.submit()"
  django rebuild_index --noinput
  spawn env PYTHONPATH=. DJANGO_SETTINGS_MODULE=settings "$STATE/venv/bin/django-admin" runserver --noreload "127.0.0.1:$PORT"
}

main "$@"
