"""Serve the admin on a port, from `shop.json` in the working folder."""

import sys

import django
from django.conf import settings
from django.core.management import call_command

port, password = sys.argv[1:]
CONTRIB = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
settings.configure(
    SECRET_KEY="only-for-this-test",
    ALLOWED_HOSTS=["127.0.0.1", "localhost"],
    ROOT_URLCONF=f"{__package__}.urls",
    INSTALLED_APPS=[*(f"django.contrib.{name}" for name in CONTRIB), __package__],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "shop.db"}},
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    MIGRATION_MODULES=dict.fromkeys(CONTRIB),
    STATIC_URL="/static/",
    # One cookie a reply, which is all that a Site passes on.
    CSRF_USE_SESSIONS=True,
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()

from django.contrib.auth.models import Permission, User  # noqa: E402 - models need the settings

call_command("migrate", run_syncdb=True)
call_command("loaddata", "shop.json")
permissions = Permission.objects.filter(content_type__app_label="shop")
for name, allowed in {
    "editor": permissions,
    "viewer": permissions.filter(codename__startswith="view"),
}.items():
    User.objects.create_user(name, password=password, is_staff=True).user_permissions.set(allowed)
call_command("runserver", f"127.0.0.1:{port}", use_reloader=False, insecure_serving=True)
