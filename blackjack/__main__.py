import sys

from blackjack.cli import main

if __name__ == "__main__":
    sys.exit(main())
