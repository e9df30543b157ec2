import os
from typing import Any

import dj_database_url

from greenroom import environment

CACHE = environment.CACHE

DEBUG = False
SECRET_KEY = os.environ.get("GREENROOM_SECRET_KEY") or (
    environment.SECRET_FILE.read_text() if environment.SECRET_FILE.exists() else ""
)
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]

INSTALLED_APPS = [
    "greenroom",
    "findings",
    "interviews",
    "personas",
    "inference",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "greenroom.web.urls"
TEMPLATES = [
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
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # So that there is no collectstatic step.
LOGIN_URL = "admin:login"
TIME_ZONE = "UTC"

_embedded = {
    "ENGINE": "django.db.backends.postgresql",
    "HOST": str(environment.RUN),
    "PORT": 5432,
    "NAME": "greenroom",
    "USER": "greenroom",
}
_database: dict[str, Any] = dict(
    dj_database_url.parse(environment.DATABASE_URL) if environment.DATABASE_URL else _embedded
)
_database["CONN_HEALTH_CHECKS"] = True
_database.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 12}
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A message is only a wake-up, and the sweep replaces any that is lost. So tasks are
# acknowledged early, which spares a long call from being delivered again.
CELERY_BROKER_URL = environment.REDIS_URL or f"redis+socket://{environment.RUN}/redis.sock"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 512
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
}
