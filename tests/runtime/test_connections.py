import gc
import threading

from django.db import connections
from django.db.backends.signals import connection_created

from runtime.connections import close_with_thread
from tests.servers import wait_for

NATIVE_THREAD = """
import ctypes
from django.db import connection
from django.db.backends.signals import connection_created
from runtime.connections import close_with_thread

connection_created.connect(close_with_thread)
work = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)(lambda _: connection.ensure_connection())
libc, thread = ctypes.CDLL(None), ctypes.c_void_p()
libc.pthread_create(ctypes.byref(thread), None, work, None)
libc.pthread_join(thread, None)
print("survived")
"""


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
        [(connection, was_usable)] = opened
        wait_for(lambda: connection.connection is None)
    finally:
        gc.enable()
        connection_created.disconnect(close_with_thread)
    assert was_usable


def test_the_process_survives_the_end_of_a_thread_that_native_code_started(site):
    assert "survived" in site.run("shell", "-c", NATIVE_THREAD).stdout
