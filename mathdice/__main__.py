"""Where `python -m mathdice` begins."""

from mathdice import cli


def main() -> None:
    cli.main(prog_name="mathdice")


if __name__ == "__main__":
    main()
