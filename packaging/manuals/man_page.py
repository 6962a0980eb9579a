"""A Program as a manual page."""

import re

PURPOSES = {
    "headroom": "dashboard for JupyterHub, Dask and GPU work on Kubernetes",
    "headroomctl": "explain and scale JupyterHub, Dask and GPU work on Kubernetes",
}
FILES = {
    "$KUBECONFIG, ~/.kube/config": "Kubeconfigs, read as kubectl reads them and never written.",
    "$XDG_CONFIG_HOME/headroom/settings.json": "Settings.",
    "$XDG_DATA_HOME/headroom/clusters/": "History, remembered node groups and the action log.",
}


def escaped(text):
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq").replace("~", r"\(ti")
    text = text.replace("|", r"|\:")  # A long list of choices may break there.
    return r"\&" + re.sub(r"`([^`]*)`", r"\\fB\1\\fR", text)


def flag_lines(flags):
    for flag in flags:
        yield from (".TP", escaped(f"`{', '.join(flag.names)}` {flag.value}".strip()), escaped(flag.meaning))


def example_lines(usage, example):
    return [".PP", "Example: " + escaped(f"`{usage.name} {example}`")]


def man_page(usage, date):
    lines = [f'.TH {usage.name.upper()} 1 {date} "Headroom {usage.version}" "User Commands"', ".nh", ".ad l"]
    lines += [".SH NAME", rf"{usage.name} \- {PURPOSES[usage.name]}"]
    lines += [".SH SYNOPSIS", escaped(usage.usage.replace(usage.name, f"`{usage.name}`", 1))]
    lines += [".SH DESCRIPTION", escaped(usage.meaning), *example_lines(usage, usage.example)]
    lines += [".SH OPTIONS", *flag_lines(usage.flags)]
    family = None
    for command in usage.commands:
        if command.family != family:
            family = command.family
            lines.append(f".SH {escaped(family.upper())}")
        lines += [".TP", escaped(f"`{command.name}` {command.operands}".strip()), escaped(command.meaning), ".RS"]
        lines += flag_lines(flag for flag in command.flags if flag not in usage.flags)
        lines += [*example_lines(usage, command.example), ".RE"]
    if usage.exit_codes:
        lines += [".SH EXIT STATUS", escaped(usage.exit_codes)]
    lines.append(".SH FILES")
    for path, meaning in FILES.items():
        lines += [".TP", escaped(path), meaning]
    lines += [".SH SEE ALSO", *(f".BR {name} (1)," for name in PURPOSES if name != usage.name), ".BR kubectl (1)"]
    lines += [".PP", "The full manual is installed in", ".I share/doc/headroom", "under the same prefix."]
    return "\n".join(lines) + "\n"
