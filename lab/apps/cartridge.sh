#!/bin/sh
NAME=cartridge PORT=18226
. "$(dirname "$0")/lib.sh"

install() {
  debian locales
  pypi Cartridge==1.3.4 Mezzanine==6.1.1 Django==4.2.30 'setuptools<80'
}

start() {
  PATH=$STATE/venv/bin:$PATH
  localedef -i en_US -f UTF-8 ./en_US.UTF-8
  export LOCPATH="$DATA"
  mezzanine-project -a cartridge store . >>"$STATE/log" 2>&1
  cat >>store/local_settings.py <<END
INSTALLED_APPS = (*INSTALLED_APPS, 'mezzanine.accounts')
EMAIL_BACKEND = 'django.core.mail.backends.dummy.EmailBackend'
SHOP_CURRENCY_LOCALE, SITE_TITLE, ACCOUNTS_PROFILE_VIEWS_ENABLED = 'en_US.UTF-8', 'Corner Shop', True
END
  # The cart lives in the session, so it is filled on signing in.
  cat >>store/urls.py <<END
from cartridge.shop.models import Product
from django.contrib.auth.signals import user_logged_in
def fill_cart(request, **kwargs):
    for title in ('Linen shirt', 'Enamel mug', 'Wool scarf'):
        request.cart.add_item(Product.objects.get(title=title).variations.first(), 1)
    request.session['cart'] = request.cart.pk
user_logged_in.connect(fill_cart)
# Only the shop front is served.
from django.http import HttpResponseNotFound
urlpatterns.insert(0, path('admin/', lambda request: HttpResponseNotFound()))
END
  python manage.py createdb --noinput >>"$STATE/log" 2>&1
  DJANGO_SETTINGS_MODULE=store.settings python >>"$STATE/log" 2>&1 <<END
import django; django.setup()
from django.contrib.auth.models import User
from django.core.management import call_command
from cartridge.shop.models import *
from mezzanine.blog.models import BlogCategory, BlogPost
call_command('loaddata', 'mezzanine_optional.json')
robin = User.objects.create_user('robin', 'robin@example.com', '$PASSWORD', first_name='Robin', last_name='Lee')
shop = Category.objects.first()
for name, products in {'Clothes': {'Linen shirt': 45, 'Wool scarf': 28, 'Rain jacket': 120, 'Walking socks': 9},
        'Kitchen': {'Enamel mug': 12, 'Bread knife': 34, 'Teapot': 40}}.items():
    category = Category.objects.create(title=name, parent=shop)
    for title, price in products.items():
        product = Product.objects.create(title=title, available=True, unit_price=price, content='<p>Made nearby, to last.</p>')
        product.categories.add(category, shop)
        for size in ('Small', 'Large'):
            product.variations.create(option1=size, option2='Blue', unit_price=price, default=size == 'Small')
        product.related_products.add(*category.products.exclude(id=product.id)[:2])
        order = Order.objects.create(user_id=robin.id, key=title, total=price, item_total=price)
        order.items.create(sku=product.id, description=title, quantity=1, unit_price=price)
DiscountCode.objects.create(title='Spring', code='SPRING', active=True, discount_percent=10)
for title, topic in ('Caring for wool', 'Guides'), ('Holiday opening hours', 'News'), ('Meet our potter', 'Makers'):
    BlogPost.objects.create(title=title, user=robin, content='<p>A note from the shop.</p>').categories.add(BlogCategory.objects.create(title=topic))
END
  spawn python manage.py runserver --noreload "127.0.0.1:$PORT"
}

main "$@"
