"""The manual pages and completions that `cmake --install` leaves, in the real man, bash, zsh and fish."""

import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CMAKE, BUILD = sys.argv.pop(1), sys.argv.pop(1)
ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = "headroom", "headroomctl"
scratch = tempfile.TemporaryDirectory(prefix="headroom-install-")
HOME = Path(scratch.name)
SHARE = HOME / "prefix/share"
ENVIRONMENT = {"HOME": str(HOME), "PATH": f"{HOME}/prefix/bin:{os.defpath}", "LC_ALL": "C.UTF-8", "TERM": "dumb"}
ENVIRONMENT.update({name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")})


def output_of(*command):
    run = subprocess.run(command, env=ENVIRONMENT, cwd=HOME, capture_output=True, text=True, timeout=60, check=False)
    assert run.returncode == 0 and not run.stderr, run.stderr
    return run.stdout


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-zA-Z][a-z-]*", text))


def help_flags(program):
    """Of the terms only, since a sentence may name another program's flags."""
    terms = re.findall(r"^(?:  (\S.*?)| +([\[(].*?))(?:  |$)", output_of(program, "--help"), re.M)
    return flags_in(" ".join(map("".join, terms)))


def verbs():
    """With their own flags, from the table that headroomctl dispatches on and not from its help."""
    source = "".join(path.read_text() for path in (ROOT / "app").glob("*.cpp"))
    table = re.findall(r'Verb\{"([a-z -]+)",\s*[\w:]+(?:,\s*"([a-z -]*)")?', source)
    assert "retire" in dict(table)
    return {verb: {"-f" if each == "filename" else f"--{each}" for each in flags.split()} for verb, flags in table}


def needs(program):
    return unittest.skipUnless(shutil.which(program, path=os.defpath) or os.environ.get("CI"), f"no {program}")


def setUpModule():
    unittest.addModuleCleanup(scratch.cleanup)
    # Naming the component keeps the manifest of a real installation.
    install = [CMAKE, "--install", BUILD, "--prefix", HOME / "prefix", "--component", "Unspecified"]
    subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    (HOME / "values.yaml").touch()


@needs("man")
class ManualPages(unittest.TestCase):
    def page(self, program):
        return output_of("man", "--warnings", "-l", SHARE / f"man/man1/{program}.1.gz")

    def test_they_name_every_flag(self):
        for program in PROGRAMS:
            self.assertLessEqual(help_flags(program), flags_in(self.page(program)))

    def test_every_verb_has_an_entry_and_its_flags_are_named(self):
        page = self.page("headroomctl")
        for verb, flags in verbs().items():
            self.assertRegex(page, rf"(?m)^ +{verb}\b")
            self.assertLessEqual(flags, flags_in(page))


class Completion:
    """A shell's class says what is offered at the end of a line."""

    def test_every_verb_and_flag_is_offered(self):
        self.assertEqual(self.offered("headroomctl "), {verb.split()[0] for verb in verbs()})
        everywhere = set()
        for verb, flags in verbs().items():
            offered = self.offered(f"headroomctl {verb} -")
            self.assertLessEqual(flags | {"--context"}, offered, verb)
            everywhere |= offered
        self.assertEqual(everywhere, help_flags("headroomctl"))
        self.assertEqual(self.offered("headroom -"), help_flags("headroom"))

    def test_it_follows_the_verb(self):
        subverbs = {verb.split()[1] for verb in verbs() if verb.startswith("profiles ")}
        self.assertEqual(self.offered("headroomctl --context groups profiles "), subverbs)
        self.assertNotIn("--count", self.offered("headroomctl groups -"))

    def test_values(self):
        self.assertEqual(self.offered("headroomctl pending -o "), {"table", "json"})
        self.assertLessEqual({"overview", "pending", "what-if"}, self.offered("headroom --page "))
        for line in ("headroomctl profiles check ", "headroomctl fit -f ", "headroom --from "):
            self.assertIn("values.yaml", self.offered(line))
        self.assertEqual(self.offered("headroomctl groups --context "), set())


class Bash(Completion, unittest.TestCase):
    def offered(self, line):
        program = line.split()[0]
        script = f"""
            source "$0"
            compopt() {{ compgen -f; }}
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            $(complete -p {program} | cut -d' ' -f3)
            echo "${{COMPREPLY[@]}}"
        """
        path = SHARE / "bash-completion/completions" / program
        return set(output_of("bash", "-c", script, path, *line.split(" ")).split())


@needs("fish")
class Fish(Completion, unittest.TestCase):
    def offered(self, line):
        script = "set fish_complete_path $argv[1]; complete -C $argv[2]"
        lines = output_of("fish", "--no-config", "-c", script, SHARE / "fish/vendor_completions.d", line)
        return {each.split("\t")[0] for each in lines.splitlines()}


@needs("zsh")
class Zsh(Completion, unittest.TestCase):
    # Zsh completes only in its line editor, so this types at one and notes each match as it is added.
    SETUP = """
        fpath=(~/prefix/share/zsh/site-functions $fpath)
        autoload compinit && compinit -u -D
        compadd() {
            if [[ ${@[1,(i)(-|--)]} != *-[OAD]\\ * ]]; then
                local -a found
                builtin compadd -O found "$@"
                print -l -- $found >>~/offered
            fi
            builtin compadd "$@"
        }
        offer() { : >~/offered; zle complete-word; BUFFER=; print FINISHED; }
        zle -N offer && bindkey '^I' offer
        unsetopt auto_list
        PS1=STARTED
    """

    @classmethod
    def setUpClass(cls):
        (HOME / ".zshrc").write_text(cls.SETUP)
        cls.terminal, side = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), side)
        shell = subprocess.Popen(["zsh", "-d", "-i"], env=ENVIRONMENT, cwd=HOME, start_new_session=True, **streams)
        cls.addClassCleanup(shell.wait)
        cls.addClassCleanup(shell.kill)
        cls.await_word(b"STARTED")

    @classmethod
    def await_word(cls, word):
        seen = b""
        while word not in seen:
            assert select.select([cls.terminal], [], [], 60)[0], seen
            seen += os.read(cls.terminal, 4096)

    def offered(self, line):
        os.write(self.terminal, f"{line}\t".encode())
        self.await_word(b"FINISHED")
        return set((HOME / "offered").read_text().split())


if __name__ == "__main__":
    unittest.main()
