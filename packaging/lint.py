"""Checks all C++ with clang-format and clang-tidy. A target is tidied again only when one of its files has changed."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
PASSED = BUILD / "lint-passed"
FORMAT, TIDY = "clang-format-22", "clang-tidy-22"
SOURCES = sorted(
    path
    for folder in ("app", "models", "ui", "tests")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".cpp", ".h")
)


@cache
def headers_of(path):
    found = set()
    for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
        header = next(
            (each for base in (path.parent, ROOT / "models", ROOT, ROOT / "tests") if (each := base / name).exists()),
            None,
        )
        if header:
            found |= {header, *headers_of(header)}
    return found


def flags_of(entry):
    """The compiler's flags, less GCC's precompiled header."""
    words = shlex.split(entry["command"])
    flags = [word for word in words if word.startswith(("-D", "-I", "-std=", "-fPIC"))]
    # GCC 12's own std::stable_sort uses something that it deprecates.
    flags.append("-Wno-deprecated-declarations")
    if any("<dtl/" in path.read_text() for path in headers_of(Path(entry["file"]))):
        # An unused template of dtl does not compile, and clang would look at it.
        flags += ["-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"]
    return flags + [f"-isystem{folder}" for word, folder in zip(words, words[1:]) if word == "-isystem"]


def without_generated(entry):
    """A target's one file, less what moc wrote."""
    source = Path(entry["file"])
    if source in SOURCES:
        return entry
    own = source.with_suffix(".lint.cpp")
    lines = source.read_text().splitlines(keepends=True)
    own.write_text("".join(line for line in lines if line.startswith("#include") and f'"{BUILD}/' not in line))
    return {**entry, "file": str(own)}


def tidy(entry):
    source, flags = Path(entry["file"]), flags_of(entry)
    inputs = [source, *sorted(headers_of(source)), ROOT / ".clang-tidy"]
    stamp = PASSED / hashlib.sha256(repr((TIDY, flags, [path.read_bytes() for path in inputs])).encode()).hexdigest()
    if stamp.exists():
        return True
    run = subprocess.run([TIDY, "--quiet", f"--config-file={ROOT}/.clang-tidy", source, "--", *flags], capture_output=True, text=True, check=False)
    if run.returncode == 0:
        stamp.touch()
    else:
        print(f"In {source.relative_to(ROOT)}:\n{run.stdout or run.stderr}", flush=True)
    return run.returncode == 0


def main():
    if "--format" in sys.argv:
        return subprocess.call([FORMAT, "-i", *SOURCES])
    is_formatted = subprocess.call([FORMAT, "--dry-run", "--Werror", *SOURCES]) == 0
    PASSED.mkdir(exist_ok=True)
    entries = [
        without_generated(entry)
        for entry in json.loads((BUILD / "compile_commands.json").read_text())
        if Path(entry["file"]) in SOURCES or "/Unity/" in entry["file"]
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(tidy, entries))
    print(
        f"clang-format: {'clean' if is_formatted else 'run packaging/dev format'}. clang-tidy: {sum(results)} of {len(results)} targets clean."
    )
    return 0 if is_formatted and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
