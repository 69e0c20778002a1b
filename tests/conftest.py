import signal

# A shell starts background jobs with Ctrl-C ignored, and the tests of stopping need it.
signal.signal(signal.SIGINT, signal.default_int_handler)

#: Workers take a file at a time, so one of these at the end would leave the others idle.
SLOW_FILES = {
    "test_manual.py",
    "test_safe_settings.py",
    "test_reference_cases.py",
    "test_interrupting.py",
    "test_notebooks.py",
    "test_stopping.py",
    "test_hunt.py",
    "test_compiling.py",
}


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in SLOW_FILES)
