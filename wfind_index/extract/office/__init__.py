"""The parts of Word, Excel and PowerPoint files, old and new."""
