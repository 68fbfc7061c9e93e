"""What each feature counts for, in a row for each kind of request. `benchmarks/fitting.py` fits them."""

from collections.abc import Mapping

Row = Mapping[str, float]

WORDS: Row = {"exact": 100, "has_words": 1, "as_typed": 2, "title_words": 2, "whole_title": 4, "whole_heading": 3, "heading_words": 1, "id_ending": 3, "whole_term": 3, "phrase": 1, "prose": 2, "page_words": 4, "cited": 2, "source": 4, "version": 4, "passage_words": 3, "definition": 3, "guide": 2}
QUESTION: Row = {"exact": 100, "has_words": 4, "title_words": 3, "file_words": 1, "heading_words": 1, "whole_title": 4, "whole_heading": 3, "phrase": 1, "prose": 2, "short_page": 1, "page_words": 5, "cited": 2, "source": 4, "version": 4, "passage_words": 5, "place_words": 6, "guide": 2, "leads": 4, "term": 1, "summary": 2}
WITH_MEANING: Row = {**QUESTION, "meaning": 8}
