"""A regular package, so that it hides the `tests` folder that spylls installs among the libraries."""
