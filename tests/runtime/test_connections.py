import gc
import threading

from django.db import connections
from django.db.backends.signals import connection_created

from runtime.connections import close_with_thread


def test_a_thread_that_ends_closes_its_connection_without_the_garbage_collector(transactional_db):
    opened = []

    def connect_twice():
        connection = connections["default"]
        connection.ensure_connection()
        connection.close()
        connection.ensure_connection()
        opened.append((connection, connection.is_usable()))

    connection_created.connect(close_with_thread)
    gc.disable()
    try:
        thread = threading.Thread(target=connect_twice)
        thread.start()
        thread.join()
    finally:
        gc.enable()
        connection_created.disconnect(close_with_thread)
    [(connection, was_usable)] = opened
    assert was_usable
    assert connection.connection is None
