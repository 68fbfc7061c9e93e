"""What each feature counts for, in a row for each kind of request. `benchmarks/fitting.py` fits them."""

from collections.abc import Mapping

Row = Mapping[str, float]

WORDS: Row = {"exact": 100.0, "has_words": 2.5, "as_typed": 0.5, "title_words": 0.5, "heading_words": 1.0, "term_words": 0.6, "whole_title": 1.0, "whole_heading": 1.0, "loose_title": 1.4, "loose_heading": 2.8, "heading_near": 1.7, "whole_id": 1.6, "whole_term": 0.3, "phrase": 0.2, "source": 4.0, "prose": 3.1, "short_page": 0.4, "version": 4.0, "page_words": 0.9, "guide": 1.5, "file_named": 1.5, "cited": 0.7, "names": 2.5, "not_code": 1.6, "same_spelling": 2.2, "member": 2.3, "passage_words": 2.0, "place_words": 2.8, "definition": 1.1, "own_heading": 0.9, "covered": 2.4, "subject": 0.7, "sentences": 1.2, "brief": 2.0, "early": 1.2, "first": 0.3, "mentioned": 1.1, "example": 0.5}
QUESTION: Row = {"exact": 100.0, "has_words": 2.5, "title_words": 2.2, "file_words": 1.7, "whole_heading": 3.3, "loose_heading": 3.3, "phrase": 3.0, "source": 4.0, "prose": 2.1, "short_page": 3.2, "version": 4.0, "page_words": 8.4, "guide": 1.8, "leads": 2.3, "cited": 3.3, "not_code": 1.7, "place_words": 5.4, "typed_forms": 1.8, "subject": 3.0, "subject_share": 0.9, "in_a_row": 3.2, "together": 1.3, "page_summary": 2.6, "term": 0.7, "wordy": 0.7, "mentioned": 1.7}
WITH_MEANING: Row = {**QUESTION, "meaning": 8}
