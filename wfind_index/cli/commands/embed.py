"""wfind-index embed"""

from wfind_index import Index
from wfind_index.arguments.option import Command, Option, switch
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted

MODEL: Option[str | None] = Option(
    "model",
    "An ONNX sentence-embedding model, by its name on Hugging Face or as a folder. Otherwise the index's own, "
    "or at first Xenova/all-MiniLM-L6-v2",
    default=None,
    metavar="NAME",
    convert=str,
)
DOWNLOAD = switch("download", "Only fetch the model. Questions in any index then use the default one, without vectors")
DROP = switch("drop", "Delete the vectors, so that writers no longer use a model")

COMMAND = Command(
    "embed",
    "Fetch the model that ranks questions by meaning, and give each passage a vector",
    options=(options.INDEX, MODEL, DOWNLOAD, DROP, *options.MESSAGES),
    description="The model runs on this machine, and needs the extra meaning. This is the only command that downloads "
    "it. An interrupted run resumes, and later crawls embed what they change.",
    examples=(
        ("wfind-index embed -download", "Rank the best passages of each question by meaning, from now on"),
        ("wfind-index embed", "Also find passages that share no word with a question"),
        ("wfind-index embed -model ./models/minilm", "With a model that is already here"),
    ),
)


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    if settings[DROP] and (settings[DOWNLOAD] or settings.typed(MODEL)):
        raise UsageError(f"give only one of {DROP} and {DOWNLOAD if settings[DOWNLOAD] else MODEL}")
    if settings[DOWNLOAD]:
        say(settings, f"{Index.download_model(settings[MODEL])} is on this machine")
        return 0
    index = Index(settings[options.INDEX])
    if settings[DROP]:
        index.drop_vectors()
        say(settings, "the index has no vectors now")
        return 0
    with Watcher(settings) as watch:
        done = index.embed(settings[MODEL], progress=watch)
    say(
        settings,
        f"embedded {counted(done.passages, 'passage')} of {counted(done.documents, 'document')} with {done.model}",
    )
    return 0
