"""`python -m deskgym_tools`, the same as `deskgym`."""

from deskgym_tools.cli import main

if __name__ == "__main__":
    main()
