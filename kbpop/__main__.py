"""`python -m kbpop`."""

from kbpop.cli import main

main()
