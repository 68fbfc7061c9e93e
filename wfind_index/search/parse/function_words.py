"""Words that make a question of a search without saying what it is about. They are folded."""

_BY_LANGUAGE = {
    "en": """a about am an and any anybody anyone are aren as at be because been being but by can cannot could couldn d
        did didn do does doesn doing don for from had has hasn have haven having he her here his how i if in into is isn
        it its just ll m may me might must my of on or our please re s shall she should shouldn so some somebody someone
        something such t than that the their them then there these they this those to us ve very was wasn we were what
        when where whether which who whom whose why will with won would you your""",
    "de": """aber auf bei das dass dem den der des ein eine einem einen einer fur ich ist kann konnen mein meine meinen
        mit oder sich sind und von warum welche welcher wenn werden wie wird wo zu zum zur""",
    "fr": """avec ce dans du en est et il je la le les mes mon ou peut pour pourquoi puis que quel quelle qui sur
        une""",
    "es": "como con cual donde el es las los mi para por puedo se una",
    "it": "che cosa della di dove perche posso",
    "pt": "meu onde qual um uma",
    "nl": "een het hoe ik mijn waarom wat",
    "ru": "в где для и из как какои ли мне можно на почему с что это я",
    "ko": "어떻게 무엇 무엇인가요 왜 어디 하나요 있나요 수",
    "ar": "كيف ما ماذا هل في من على لماذا",
    "he": "איך מה למה של את על",
}
FUNCTION_WORDS = frozenset(" ".join(_BY_LANGUAGE.values()).split())

# These may be the subject, but more often belong to the asking. They count for little, and find nothing by themselves.
VAGUE_WORDS = frozenset(
    """able also another best certain correct easiest easy get gets getting given good got help know like make making
    need no not one only other particular possible proper really right specific specified still thing things try trying
    use used using want way ways without work works""".split()  # noqa: SIM905
)
