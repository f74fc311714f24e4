"""`python -m stream_norm`."""

from stream_norm.cli.main import main

if __name__ == "__main__":
    main(prog_name="stream-norm")
