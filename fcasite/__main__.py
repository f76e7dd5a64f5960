"""The entry point of the `fcasite` process."""

import gc


def run() -> None:
    # Most of a small build is imports, whose long-lived objects the garbage collector would
    # otherwise scan repeatedly, and again at exit.
    gc.set_threshold(200_000)
    from fcasite.cli.main import main
    from fcasite.formats.interrupts import IS_CLI_PROCESS

    IS_CLI_PROCESS.set(True)
    try:
        main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
