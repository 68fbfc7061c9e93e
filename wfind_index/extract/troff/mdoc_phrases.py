"""The fixed wording behind mdoc's macros."""

SYSTEMS = {"Bsx": "BSD/OS", "Dx": "DragonFly", "Fx": "FreeBSD", "Nx": "NetBSD", "Ox": "OpenBSD", "Ux": "UNIX"}
SENTENCES = {"Bt": "is currently in beta test.", "Ud": "currently under development."}
_LIBRARIES = {
    "libc": "Standard C Library", "libm": "Math Library", "libcrypt": "Crypt Library",
    "libutil": "System Utilities Library", "libpthread": "POSIX Threads Library",
    "libedit": "Command Line Editor Library", "libmagic": "Magic Number Recognition Library",
}  # fmt: skip
_C_STANDARDS = {"90": "9899:1990 (“ISO C90”)", "99": "9899:1999 (“ISO C99”)", "2011": "9899:2011 (“ISO C11”)"}
_STANDARDS = {
    **{f"-isoC-{year}": f"ISO/IEC {name}" for year, name in _C_STANDARDS.items()},
    **dict.fromkeys(("-ansiC", "-ansiC-89"), "ANSI X3.159-1989 (“ANSI C89”)"),
    **{f"-susv{n}": f"Version {n} of the Single UNIX Specification (“SUSv{n}”)" for n in "1234"},
    "-isoC": "ISO/IEC " + _C_STANDARDS["90"],
    "-ieee754": "IEEE Std 754-1985",
    "-svid4": "System V Interface Definition, Fourth Edition (“SVID4”)",
}


def standard(name: str) -> str:
    if name.startswith("-p1003"):
        number, _, year = name[2:].partition("-")
        edition = ("-19" if len(year) == 2 else "-") + year if year else ""
        return f"IEEE Std {number}{edition} (“POSIX{number[4:]}”)"
    if name.startswith("-xpg"):
        return f"X/Open Portability Guide Issue {name[4:]} (“XPG{name[4:]}”)"
    return _STANDARDS.get(name, name)


def library(name: str) -> str:
    if name in _LIBRARIES:
        return f"{_LIBRARIES[name]} ({name}, -l{name[3:]})"
    return f"library “{name}”"


def att_unix(version: str) -> str:
    if version.startswith("v"):
        return f"Version {version[1:]} AT&T UNIX"
    return f"AT&T System {version.replace('.', ' Release ')} UNIX" if version else "AT&T UNIX"


def exit_status(names: list[str]) -> str:
    subject = "utilities exit" if len(names) > 1 else "utility exits"
    return f"The {_listed(names)} {subject} 0 on success, and >0 if an error occurs."


def return_value(names: list[str]) -> str:
    subject = "functions return" if len(names) > 1 else "function returns"
    return (
        f"The {_listed([name + '()' for name in names])} {subject} the value 0 if successful; otherwise the value -1 "
        "is returned and the global variable errno is set to indicate the error."
    )


def _listed(names: list[str]) -> str:
    return " and ".join(names) if len(names) < 3 else ", ".join(names[:-1]) + ", and " + names[-1]
