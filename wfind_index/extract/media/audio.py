"""Tags in audio files."""

import io

from wfind_index.extract import sniff
from wfind_index.extract.layout.prose import tidy_headers, title_of
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source


def read(source: Source) -> Extracted:
    from tinytag import TinyTag, UnsupportedFormatError

    mime_type = sniff.audio(source.data)
    try:
        fields = TinyTag.get(file_obj=io.BytesIO(source.data), duration=False).as_dict()
    except UnsupportedFormatError:
        return Extracted(mime_type, 0, readable=False)
    # Tags come as lists; the other fields describe the stream.
    tags = tidy_headers((key, value) for key, values in fields.items() if isinstance(values, list) for value in values)
    return Extracted(mime_type, 0, title=title_of(tags), headers=tags, exif=tags, readable=False)
