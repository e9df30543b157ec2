import os
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from greenroom import environment

CACHE = environment.CACHE

DEBUG = False
SECRET_KEY = os.environ.get("GREENROOM_SECRET_KEY") or (
    environment.SECRET_FILE.read_text() if environment.SECRET_FILE.exists() else ""
)
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
if environment.URL:
    ALLOWED_HOSTS.append(urlsplit(environment.URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [environment.URL]
if environment.URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3_600

INSTALLED_APPS = [
    "greenroom",
    "findings",
    "groups",
    "surveys",
    "interviews",
    "personas",
    "inference",
    "axes",
    "ninja",
    "unfold.apps.BasicAppConfig",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "greenroom.logs.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "greenroom.web.headers.content_policy",
    "axes.middleware.AxesMiddleware",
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
            ],
            "builtins": [
                "greenroom.templatetags.display",
                "django.contrib.humanize.templatetags.humanize",
            ],
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # So that there is no collectstatic step.
DATA_UPLOAD_MAX_MEMORY_SIZE = 25 * 2**20
TIME_ZONE = "UTC"
UNFOLD = {
    "SITE_TITLE": "Greenroom",
    "SITE_HEADER": "Greenroom",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "href": f"{STATIC_URL}greenroom/icon.svg"}],
    "STYLES": [f"{STATIC_URL}greenroom/{name}.css" for name in ("base", "parts")],
    "SCRIPTS": [f"{STATIC_URL}greenroom/{name}.js" for name in ("app", "uploads")],
    "COLORS": {
        "primary": {
            str(weight): f"oklch({lightness}% 0.11 165)"
            for weight, lightness in {
                50: 98, 100: 95, 200: 90, 300: 84, 400: 77, 500: 70,
                600: 50, 700: 45, 800: 39, 900: 33, 950: 25,
            }.items()
        }
    },
}  # fmt: skip

LOGIN_URL = LOGOUT_REDIRECT_URL = "admin:login"
LOGIN_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # Behind a proxy, all share one address.
AXES_LOCKOUT_CALLABLE = "greenroom.web.sign_in.locked_out"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False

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
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

CELERY_WORKER_HIJACK_ROOT_LOGGER = CELERY_WORKER_REDIRECT_STDOUTS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "greenroom.logs.JsonLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {
        "django": {"level": "ERROR"},
        "greenroom": {"level": "INFO" if environment.VERBOSE else "NOTSET"},
    },
}
