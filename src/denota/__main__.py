"""`python -m denota` is the `denota` command."""

from denota.cli import main

if __name__ == "__main__":  # the processes that training starts import this module too
    main()
