"""Settings, read from the environment. docs/reference.md lists the variables."""

from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from unlucky7s import assets, data_folder, environment

django_stubs_ext.monkeypatch()

# The operator's choices

DEBUG = environment.flag("UNLUCKY7S_DEBUG")
DATA_DIR = data_folder.locate()
SITE_URL_IS_SET = bool(environment.site_url())
SITE_URL = environment.site_url() or data_folder.served_address(DATA_DIR)
REDIS_URL = environment.redis_url()
EMAIL_URL = environment.email_url()
IMAP_URL = environment.url(
    "IMAP_URL", ("imaps", "imap", "imap+tls"), "imaps://user:password@imap.example.org"
)
IMAP_POLL_SECONDS = 20
REPLY_ADDRESS = environment.reply_address()
INBOUND_SECRET = environment.inbound_secret()
MAILGUN_SIGNING_KEY = environment.text("MAILGUN_SIGNING_KEY")
INVITED_ONLY = environment.flag("INVITED_ONLY")
SECRET_KEY = data_folder.secret_key(DATA_DIR)

_host = urlsplit(SITE_URL).hostname or ""
_host_is_number = ":" in _host or _host.replace(".", "").isdecimal()
_https = SITE_URL.startswith("https:")

# Pages

INSTALLED_APPS = [
    "unlucky7s",
    "games",
    "accounts",
    "allauth",
    "allauth.account",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "unlucky7s.middleware.forbid_caching",
    "accounts.middleware.LanguageMiddleware",
    "unlucky7s.middleware.limit_request_size",
    "csp.middleware.CSPMiddleware",
    "unlucky7s.middleware.refuse_unstorable_text",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "unlucky7s.middleware.renew_sign_in",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.onward.keep_destination",
    "games.web.accounts.readers.drop_reader_token",
    "accounts.middleware.time_zone_middleware",
]
ROOT_URLCONF = "unlucky7s.urls"
WSGI_APPLICATION = "unlucky7s.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [assets.TEMPLATES_DIR],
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
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = assets.languages()
# Ahead of Django's own catalogues, and of allauth's.
LOCALE_PATHS = [assets.LOCALE_DIR]

# The address changes with the files, so browsers may keep them for good.
STATIC_URL = f"/static/{assets.fingerprint(assets.STATIC_DIR)}/"
STATICFILES_DIRS = [assets.STATIC_DIR]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60

# Safety

ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
SECURE_REFERRER_POLICY = "same-origin"
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
# The site doesn't speak TLS itself, so an https address implies a proxy.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.count("TRUSTED_PROXY_COUNT", default=int(_https))
if _https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

MAX_FORM_BYTES = 128 * 1024
# Only a mail provider's webhook may send this much.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "unlucky7s.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"disk": {"()": "unlucky7s.logs.FullDiskFilter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "discreet", "filters": ["disk"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": "INFO"} for name in ("unlucky7s", "games", "accounts", "celery.apps")},
        "django": {"handlers": [], "level": "WARNING"},
        "waitress.queue": {"level": "ERROR"},
    },
}

# Storage

_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / data_folder.SQLITE_FILE,
    "OPTIONS": {
        # SQLite ignores select_for_update, so each transaction takes the write lock.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    },
}
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        **(environment.postgresql() or _sqlite),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_TIMEOUT = 0.5
_shared_cache = {
    "BACKEND": "unlucky7s.cache.ForgivingRedisCache",
    "LOCATION": REDIS_URL,
    "OPTIONS": {"socket_timeout": REDIS_TIMEOUT, "socket_connect_timeout": REDIS_TIMEOUT},
}
_local_cache = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 10_000},
}
CACHES = {"default": _shared_cache if REDIS_URL else _local_cache}

# Mail

DEFAULT_FROM_EMAIL = (
    environment.mailbox("FROM_ADDRESS")
    or REPLY_ADDRESS
    or environment.signed_in_address(EMAIL_URL)
    or f"unlucky7s@{'localhost' if _host_is_number else _host}"
)
EMAIL_TIMEOUT = 15
SAVED_MAIL_DIR = DATA_DIR / data_folder.MAIL_FOLDER
if EMAIL_URL:
    vars().update(environment.smtp_settings(urlsplit(EMAIL_URL)))
else:
    EMAIL_BACKEND = "unlucky7s.saved_mail.EmailBackend"

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
ACCOUNT_ADAPTER = "games.web.accounts.adapter.OutboxAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.NewAccountForm",
    "request_login_code": "accounts.forms.RequestCodeForm",
    "change_email": "accounts.forms.CorrectedAddressForm",
}
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signup.SignupForm"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Unlucky 7s: "
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if EMAIL_URL else "none"
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = bool(EMAIL_URL)
ACCOUNT_EMAIL_VERIFICATION_SUPPORTS_RESEND = True
ACCOUNT_EMAIL_VERIFICATION_SUPPORTS_CHANGE = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_SUPPORTS_RESEND = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Mail can be slow, and allauth's codes would last three minutes.
ACCOUNT_LOGIN_TIMEOUT = 30 * 60
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = ACCOUNT_LOGIN_TIMEOUT
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_TIMEOUT = ACCOUNT_LOGIN_TIMEOUT
# allauth's own limits are by the minute, which would still let its mail flood an inbox.
ACCOUNT_RATE_LIMITS = {
    "login": "120/m/ip",
    "signup": "20/m/ip,300/d/ip",
    "request_login_code": "20/m/ip,300/d/ip,3/m/key,30/d/key",
    "reset_password": "20/m/ip,300/d/ip,5/m/key,30/d/key",
    "manage_email": "10/m/user,50/d/user",
}
