from importlib import import_module

from django.core.wsgi import get_wsgi_application

from unlucky7s.chunked import measure_chunked_bodies
from unlucky7s.startup import load_settings

load_settings()
application = measure_chunked_bodies(get_wsgi_application())

# Its models need the set-up above.
import_module("games.tasks").prepare_web_server()
