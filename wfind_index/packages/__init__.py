"""The documentation of the packages that a project has installed. None of their code is ever run."""
