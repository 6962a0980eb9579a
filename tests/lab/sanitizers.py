"""What lets a test notice a sanitizer's report in a program that it runs with an environment of its own."""

import os

# A report exits with 1 by default, as a refused action does.
OPTIONS = {
    name: f"exitcode=99:{os.environ.get(name, '')}" for name in ("ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS")
}
