"""Counts the taps that a floor takes on the page, at a real table: `python benchmarks/taps.py`.

A scripted player shuffles her own deck, rolls her own dice, and follows the main button in Chromium.
"""

import argparse
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.built import CHROMIUM_FLAGS
from tests.support.server import serving
from tests.web.evening import Evening
from tests.web.user import PHONE, User


def count_taps(user: User, tab: str, hero: str, floors: int, seed: int) -> None:
    user.open(f"tab={tab}")
    if tab == "game":
        user.tick("radio", "My table")
    else:
        user.go_on("Set up a game")
    user.tick("radio", hero)
    user.go_on("Start")
    evening = Evening(user, seed)
    for floor in range(1, floors + 1):
        user.taps = evening.encounters = 0
        has_descended = evening.play_floor()
        print(f"{tab:5} {hero:8} floor {floor}: {user.taps} taps for {evening.encounters} encounters", flush=True)
        if not has_descended:
            print("The game ended on that floor.")
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--heroes", nargs="+", default=["Warrior", "Mage", "Archer"])
    parser.add_argument("--tab", choices=["game", "table"], default="game")
    parser.add_argument("--floors", type=int, default=1)
    options = parser.parse_args()
    with serving("--workers", "1") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        for seed, hero in enumerate(options.heroes, 1):
            with browser.new_context(base_url=server.url, viewport=PHONE, reduced_motion="reduce") as window:
                count_taps(User(window.new_page(), server.url), options.tab, hero, options.floors, seed)


if __name__ == "__main__":
    main()
