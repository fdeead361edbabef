"""Runs Oscar, with its stock pages and a few products of ours, on loopback.

Usage: python shop.py FOLDER [PORT]    serves the shop and prints its address; FOLDER holds its database

The shop's own records are at /records, as JSON, so that a test can judge by them.
"""

import sys
from decimal import Decimal
from pathlib import Path

import django
import oscar
import oscar.defaults
from django.conf import settings

folder = Path(sys.argv[1]).resolve()
port = int(sys.argv[2]) if len(sys.argv) > 2 else 0
folder.mkdir(parents=True, exist_ok=True)
database = folder / "shop.sqlite"
is_new = not database.exists()

# A title, a price and a stock; or a title and its variants, each with a size, a price and a stock.
PRODUCTS = [
    ("Trail hoodie", [("Small", "42.00", 5), ("Medium", "45.00", 5), ("Large", "45.00", 0)]),
    ("Summit hoodie", "59.90", 8),
    ("Enamel mug", "12.50", 3),
    ("Camping stove", "64.00", 0),
    ("Wool socks", "9.95", 40),
    ("Expedition tent", "1249.00", 2),
]

# The one change to Oscar's pages: jQuery comes from Oscar's own files, and not from the internet.
BASE_WITHOUT_CDN = """{% extends "oscar/base.html" %}
{% block cdn_scripts %}<script src="/static/oscar/js/jquery/jquery.min.js"></script>{% endblock %}"""


class NoMigrations(dict):
    """Makes Django create the tables straight from the models, which is several times quicker."""

    def __contains__(self, app):
        return True

    def __getitem__(self, app):
        return None


settings.configure(
    **{name: value for name, value in vars(oscar.defaults).items() if name.isupper()}
    | dict(
        SECRET_KEY="for tests on loopback",
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        ROOT_URLCONF=__name__,
        SITE_ID=1,
        LANGUAGE_CODE="en-gb",
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database, "ATOMIC_REQUESTS": True,
                               "OPTIONS": {"init_command": "PRAGMA synchronous=OFF", "transaction_mode": "IMMEDIATE"}}},
        MIGRATION_MODULES=NoMigrations(),
        INSTALLED_APPS=oscar.INSTALLED_APPS + ["sorl.thumbnail"],
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.locale.LocaleMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
            "oscar.apps.basket.middleware.BasketMiddleware",
        ],
        TEMPLATES=[{
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {"loaders": [("django.template.loaders.cached.Loader", [
                ("django.template.loaders.locmem.Loader", {"oscar/base.html": BASE_WITHOUT_CDN}),
                "django.template.loaders.app_directories.Loader",
            ])], "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "oscar.apps.search.context_processors.search_form",
                "oscar.apps.checkout.context_processors.checkout",
                "oscar.core.context_processors.metadata",
            ]},
        }],
        AUTHENTICATION_BACKENDS=["oscar.apps.customer.auth_backends.EmailBackend"],
        HAYSTACK_CONNECTIONS={"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": str(folder / "index")}},
        EMAIL_BACKEND="django.core.mail.backends.dummy.EmailBackend",
        STATIC_URL="/static/",
        MEDIA_URL="/media/",
        MEDIA_ROOT=folder / "media",
        OSCAR_SHOP_NAME="Hillside Outfitters",
        OSCAR_DEFAULT_CURRENCY="EUR",
        OSCAR_ALLOW_ANON_CHECKOUT=True,
    )
)
django.setup()

# These need the settings above.
from django.apps import apps
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from django.http import JsonResponse
from django.urls import include, path

model = apps.get_model


def fill_catalogue():
    for code, name in [("AT", "Austria"), ("DE", "Germany"), ("GB", "United Kingdom"), ("US", "United States")]:
        model("address.Country").objects.create(iso_3166_1_a2=code, printable_name=name, name=name, is_shipping_country=True)
    goods = model("catalogue.ProductClass").objects.create(name="Goods")
    size = goods.attributes.create(name="Size", code="size", type="text")
    partner = model("partner.Partner").objects.create(name="Warehouse")
    products = model("catalogue.Product").objects

    def stock(product, price, count):
        product.stockrecords.create(partner=partner, partner_sku=product.pk, price=Decimal(price), num_in_stock=count)

    for title, *rest in PRODUCTS:
        common = dict(title=title, product_class=goods, description=f"<p>{title} for days outdoors.</p>")
        if len(rest) == 2:
            stock(products.create(**common), *rest)
            continue
        parent = products.create(structure="parent", **common)
        for label, price, count in rest[0]:
            variant = products.create(structure="child", parent=parent)
            size.save_value(variant, label)
            stock(variant, price, count)


def records(request):
    def lines(holder):
        return [f"{line.quantity} {line.product.get_title()} {line.product.attribute_summary}".strip() for line in holder.lines.all()]

    def order(placed):
        address = placed.shipping_address
        return {"number": placed.number, "total": str(placed.total_incl_tax), "email": placed.email, "lines": lines(placed),
                "address": [address.name, address.line1, address.line4, address.postcode, address.country_id]}

    return JsonResponse({
        "cart": [line for basket in model("basket.Basket").open.all() for line in lines(basket)],
        "orders": [order(placed) for placed in model("order.Order").objects.all()],
    })


urlpatterns = [
    path("records", records),
    path("i18n/", include("django.conf.urls.i18n")),
    path("", include(apps.get_app_config("oscar").urls[0])),
]

if is_new:
    call_command("migrate", run_syncdb=True, verbosity=0)
    fill_catalogue()
    call_command("rebuild_index", interactive=False, verbosity=0)

server = ThreadedWSGIServer(("127.0.0.1", port), WSGIRequestHandler)
server.set_app(StaticFilesHandler(get_wsgi_application()))
print(f"http://127.0.0.1:{server.server_port}/", flush=True)
server.serve_forever()
