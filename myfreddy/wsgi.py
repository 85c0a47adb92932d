import gc
import os

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.urls import reverse

from myfreddy.bodies import refusing_cut_bodies
from myfreddy.charsets import reading_utf8
from myfreddy.concurrency_limit import limit_concurrency
from runtime import local_caches
from runtime.connections import close_with_thread
from runtime.outages import drop_dead_connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "myfreddy.settings")

application = limit_concurrency(refusing_cut_bodies(reading_utf8(get_wsgi_application())))
request_started.connect(drop_dead_connection)
connection_created.connect(close_with_thread)
# Import every view now, rather than during the first request.
reverse("voting:home")
# Modules live for ever, so the garbage collector need not walk them again.
gc.freeze()
# By default it runs several times in a request, over objects that are about to be freed anyway.
gc.set_threshold(10_000)
local_caches.start_polling()
