"""The heart of a chat bot: a player's message goes in, and a reply and a picture come out.

Run it with no arguments to see some messages answered, or with `-` to type your own. It needs the `png` extra. For a
real chat service, call `answer` from that service's handler, and send the reply as plain text.
"""

import sys
from contextlib import suppress
from pathlib import Path

from odd_solver import Choices, OddSolverError, Plan, choices, position, solve, to_png

HELP = """Tell me the card, your dice and your health, as in:
  warrior, goblin with 2 doors: 5 3 2 1 yellow, 4 2 pink, 4 blue; 3 health
Leave out the dice to get the odds before you roll:
  archer, bear traps, 3 health"""

EXAMPLES = [
    "warrior, goblin with 2 doors: 5 3 2 1 yellow, 4 2 pink, 4 blue; cleave; 3 health",
    "archer, bear traps, 3 health",
    "mage, gobiln: 6 4 blue",
    "help",
]
SECONDS = 3


def work_out(message: str) -> Plan | Choices:
    """Find the best plan for a message's roll or, if it has no roll, the best way into its encounter."""
    try:
        start = position(text=message)
    except OddSolverError as error:
        if error.field == "option":  # A peril's option may be left open, but only before the roll.
            with suppress(OddSolverError):
                return choices(text=message, time_limit=SECONDS)
        raise
    return solve(start, time_limit=SECONDS) if start.pool else choices(text=message, time_limit=SECONDS)


def answer(message: str) -> tuple[str, bytes | None]:
    """Return the reply to a message, and a PNG if there is something to show."""
    if message.lower().strip("/?! \n") in ("", "help", "start"):
        return HELP, None
    try:
        result = work_out(message)
    except OddSolverError as error:
        cause = "I need to know the card" if error.field == "card" and not error.suggestions else error.reason
        return f"I could not work that out: {cause}\n\n{HELP}", None
    return str(result), to_png(result)


def main() -> None:
    for number, message in enumerate(sys.stdin if sys.argv[1:] == ["-"] else EXAMPLES, 1):
        reply, picture = answer(message)
        print(f"> {message.strip()}\n{reply}")
        if picture:
            path = Path(f"reply-{number}.png")
            path.write_bytes(picture)
            print(f"[{path}]")
        print(flush=True)


if __name__ == "__main__":
    main()
