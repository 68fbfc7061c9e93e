"""The safe subset of Perl: regular expressions and -transform."""
