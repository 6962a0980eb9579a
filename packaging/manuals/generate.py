"""Writes both programs' manual pages and shell completions. Usage: generate.py DESCRIBE_PROGRAMS FOLDER"""

import gzip
import os
import sys
import time
from pathlib import Path

import completion
from definitions import read_programs
from man_page import man_page


def write(usage, folder):
    date = time.strftime("%Y-%m-%d", time.gmtime(int(os.environ.get("SOURCE_DATE_EPOCH", time.time()))))
    files = {f"man/man1/{usage.name}.1.gz": gzip.compress(man_page(usage, date).encode(), mtime=0)}
    for path, lines in (
        (f"bash-completion/completions/{usage.name}", completion.bash(usage)),
        (f"zsh/_{usage.name}", completion.zsh(usage)),
        (f"fish/vendor_completions.d/{usage.name}.fish", completion.fish(usage)),
    ):
        files[path] = "".join(f"{line}\n" for line in lines).encode()
    for path, content in files.items():
        target = Path(folder, path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)


if __name__ == "__main__":
    for program in read_programs(sys.argv[1]):
        write(program, sys.argv[2])
