"""The campaign: a hero's sheet, the marks that her games earn, and the talents that she brings to the next one.

>>> sheet = new_sheet("mage").record("dragons-cave", won=True, level=4).mark("prepared")
>>> [talent.name for talent in sheet.talents], sum(sheet.unplaced)
(['Prepared'], 3)
>>> new_campaign_game([sheet], "yetis-cavern").tokens
2
"""

from odd_solver.game.campaign.files import load_sheet, save_sheet
from odd_solver.game.campaign.games import award_marks, new_campaign_game
from odd_solver.game.campaign.sheet import Sheet, new_sheet

__all__ = ["Sheet", "award_marks", "load_sheet", "new_campaign_game", "new_sheet", "save_sheet"]
