from django.conf import settings
from django.core.wsgi import get_wsgi_application

from unlucky7s.chunked import measure_chunked_bodies
from unlucky7s.startup import load_settings

load_settings()
application = measure_chunked_bodies(get_wsgi_application())

if settings.REDIS_URL:
    from games.tasks import start_web_heartbeat  # Its models need the set-up above.

    start_web_heartbeat()
