"""Random documents and expressions over a vocabulary small enough that they often meet."""

from wfind_index.extract.model import Extracted
from wfind_index.text.folding import LINE_HYPHEN

LONG = "ab" * 110
WORDS = [
    "red", "Red", "RED", "reed", "read", "barn", "born", "barns", "door", "doors", "Robert", "rupert", "a", "of", "x1",
    "42", "2024", "café", "cafe", "cafe\u0301", "Straße", "strasse", "Ærø", "кот", "Кот", "кит", "ΟΔΟΣ", "οδος", "ϑεά",
    "图", "图书", "书馆", "がっこう", "かっこう", "किताब", "ताब", "ไทย", "wa\ufb04e", "so\u00adft", "m²",
    "İz", LONG, LONG + "c", f"red{LINE_HYPHEN}barn", f"do{LINE_HYPHEN}or",
]  # fmt: skip
GAPS = [" "] * 8 + ["\n", "\n\n", ", ", "_", "-", " — ", ".", "", "\u00a0", " (", ") ", "… ", "\t "]
GLOBS = ["r*", "*d", "re?d", "*o*", "b?rn*", "*", "do*r", "caf?", "к?т", "ab*", "*c", "?", "R*", "stra*e", "*ताब"]
ATOMS = [
    "red", "ed", "bar", "arn", "oor", "door", " ", " ", r"\b", r"\s+", r"\W*", r"\w+", r"\d+", r"\d\d", ".", "_?", "-",
    "[bd]o", "[^r]", "(?:red|barn)", "(ree?d|)", "s{0,2}", "(?:do)+", "(?=b)", "(?<!r)", "é", "caf", "ß", "图", "书",
    "КОТ", "οδος", "θεα", "ता", "が", "^", "$", r"\B", "[[:alpha:]]", r"\p{Han}", "ababab", "m", "soft",
    "(?-i:R)", ", ",
]  # fmt: skip


def text(rng):
    return "".join(rng.choice(WORDS) + rng.choice(GAPS) for _ in range(rng.choice([0, 3, 8, 15, 30])))


def documents(rng, count):
    made = {f"d{number}": text(rng) for number in range(count)}
    made["twin"] = made["d0"]
    made["image"] = Extracted("image/png", 9, readable=False, headers=[("author", "Ada")])
    made["signed"] = Extracted("text/html", 9, "red barn door", headers=[("author", "Bo")])
    return made


def _word(rng):
    return rng.choice(WORDS[:-2] + WORDS[:10] * 2)


def primitive(rng):
    def some(choose):
        return " ".join(choose() for _ in range(rng.choice([1, 1, 1, 2, 2, 3])))

    return rng.choice(
        [
            lambda: [f"={some(lambda: _word(rng))}={rng.choice(['', '', '', 'I'])}"],
            lambda: [f"={_word(rng)}="],
            lambda: [f"={some(lambda: rng.choice(GLOBS + WORDS[:10]))}={rng.choice(['', '', 'I'])}"],
            lambda: [f"={_word(rng)}{rng.choice(GAPS)}{_word(rng)[: rng.randint(1, 4)]}={rng.choice(['v', 'vI'])}"],
            lambda: [f"/{''.join(rng.choices(ATOMS, k=rng.randint(1, 4)))}/{rng.choice(['', '', 'I', 'v'])}"],
            lambda: [f"/{''.join(rng.choices(ATOMS[:12], k=rng.randint(2, 5)))}/"],
            lambda: [f"~{some(lambda: _word(rng))}~{rng.choice(['', '1', '2', '40%', '100%', '1I'])}"],
            lambda: ["-fuzzy", rng.choice(["brane", "doros", "stasse", "Robret", "किताब"])],
            lambda: ["$" + some(lambda: rng.choice(WORDS[:13]))],
            lambda: ["-literal", _word(rng)[1:] + rng.choice(GAPS) + _word(rng)],
            lambda: rng.choice([["-url", "/[0-4]$/"], ["-header", "author", "ada"], ["-true"], ["-rsize", "-60"]]),
        ]
    )()


def expression(rng, depth=3):
    kind = rng.random()
    if depth == 0 or kind < 0.25:
        return primitive(rng)
    if kind < 0.35:
        return ["-not", *expression(rng, depth - 1)]
    count = rng.randint(2, 3)
    if kind < 0.55:  # what the engines answer by position
        phrases = [" ".join(rng.choices(WORDS[:10] + ["r*", "b?rn"], k=rng.choice([1, 1, 2]))) for _ in range(count)]
        return ["(", *phrases, "-wordnear", str(rng.randint(0, 8)), ")"]
    joint = rng.choice([[], ["-or"]])
    argv = [argument for number in range(count) for argument in (joint if number else []) + expression(rng, depth - 1)]
    if not joint and rng.random() < 0.3:
        argv += ["-require", str(rng.randint(1, count))]
    limits = [[], [], ["-wordnear", str(rng.randint(0, 6))], ["-charnear", str(rng.randint(3, 40))], ["-paragraph"]]
    return ["(", *argv, *rng.choice(limits), ")"]
