"""The words that a text may hold, apart from numbers, colours and the names on cards.

Words are given in lower case, without accents or apostrophes. An underscore joins the words of a phrase.
"""

KEYWORDS = {
    # Health.
    "health": "health hp hps hit_points hit_point hitpoints health_points life lives life_points heart hearts "
    "leben lebenspunkte lebenspunkt lp gesundheit vie vies pv point_de_vie points_de_vie sante",
    "max": "max maximum",
    "full": "full",
    "unhurt": "unhurt unharmed undamaged uninjured untouched",
    "damage": "damage dmg wound wounds schaden degat degats",
    "hits": "hit hits treffer",
    "taken": "taken took lost suffered missing",
    "dealt": "dealt did done landed scored",
    "needs": "need needs",
    "left": "left remaining remain remains to_go to_kill to_win ubrig restant restants restantes",
    # The dungeon.
    "dungeon": "dungeon donjon",
    "floor": "floor flr fl f etage ebene stockwerk",
    "last": "last final bottom",
    "boss": "boss bosses bosss final_boss boss_fight",
    "round": "round turn",
    "doors": "door doors room rooms tur turen porte portes",
    "open": "open face_up faceup offen offene offenen ouverte ouvertes",
    "all_open": "all_open both_open",
    "time": "time",
    "closed": "closed shut unopened face_down facedown geschlossen geschlossene fermee fermees",
    "other": "other others another more also",
    "option": "option way route path choice side",
    "cards": "card cards karte karten carte cartes",
    "deck": "deck pile draw_pile stapel pioche",
    "empty": "empty gone run_out ran_out",
    "stairs": "stairs stair staircase treppe escalier",
    "showing": "showing show shows shown visible revealed uncovered exposed out up",
    "hidden": "hidden far far_away far_off",
    "until": "until till til before above over from to",
    # What the party has.
    "level": "level lvl lv lev l stufe niveau",
    "xp": "xp exp experience ep erfahrung",
    "potion": "potion pot trank",
    "potions": "potions pots potion_token potion_tokens potion_cube potion_cubes tranke",
    "potion_types": "potion_type potion_types",
    "tokens": "token tokens cube cubes marker markers",
    "skills": "skill skills spell spells ability abilities fahigkeit fahigkeiten competence competences",
    "talents": "talent talents",
    "item": "item gegenstand objet",
    "items": "items gear equipment gegenstande objets",
    "extra": "extra bonus additional",
    "used": "used spent used_up",
    "stored": "stored saved banked on_my_card on_her_card on_his_card",
    # Dice.
    "dice": "dice wurfel des",
    "rolled": "rolled threw came_up gewurfelt lance",
    "roll": "roll rolls rolling throw wurf",
    "hand": "hand stats",
    "pool": "pool",
    # Who is spoken of.
    "me": "i im ive me my mine myself hero player_1 player_one first_hero ich mein meine je jai moi mon ma",
    "partner": "partner partners friend friends buddy teammate wife wifes husband husbands girlfriend boyfriend gf bf "
    "brother sister son daughter player_2 player_two second_player second_hero other_hero other_player "
    "partnerin partenaire",
    "two_players": "two_player two_players 2_player 2_players two_heroes 2_heroes duo coop co_op",
    "solo": "solo alone single_player one_player 1_player",
    "she": "she shes her hers he hes him his",
    "it": "it its them",
    "we": "we weve were us our they their",
    "both": "both each each_of_us both_of_us apiece",
    # The point of the game.
    "turn": "explore exploring new_turn next_turn start_of_turn start_of_my_turn start_of_the_turn start_of_a_turn "
    "which_door which_room",
    "end_of_turn": "end_of_turn end_of_my_turn end_of_the_turn",
    "descend": "descend descending go_down going_down head_down go_downstairs",
    "door": "flee fleeing run_away or_run should_i_run should_we_run opened flipped",
    "before_roll": "about_to_roll before_rolling before_the_roll before_i_roll before_we_roll not_rolled "
    "havent_rolled no_roll_yet which_feat",
    "beat": "beat",
    "worth": "worth",
    "loot": "loot reward killed defeated beaten slew cleared survived is_dead just_beat i_beat we_beat",
    # Words that change the meaning of their neighbours.
    "not": "no not none never without dont doesnt didnt cant cannot wont isnt arent havent hasnt aint neither nor "
    "non except minus instead out_of kein keine keinen nicht ohne pas sans aucun",
    "or": "or oder ou",
    "take": "take keep get pick_up",
    "of": "of out_of von sur",
    "a": "a an",
    "on": "on",
    "for": "for by to",
    "in": "in inside im dans",
    "has": "has is who whos that thats which got",
    "at": "at",
    "down_to": "down_to",
    "versus": "vs v versus against fight fighting facing face battling attacking gegen contre",
    "with": "with w mit avec",
    "and": "and n plus but then und et",
}
"""The words for each tag. `phrases` builds its patterns from these tags."""

SKIPPABLE = {
    *("dealt", "needs", "left", "dungeon", "round", "doors", "open", "other", "option", "cards", "showing"),
    *("dice", "rolled", "roll", "hand", "pool", "me", "it", "of", "a", "on", "for", "in", "has", "versus"),
    *("with", "and", "at", "down_to", "worth"),
}
"""The tags of words that count as filler where no phrase uses them."""

_FILLER = """
    the this these those there theres here heres some any
    am are be been being was have having had do does doing ill id will would should shall can could may might must
    as into onto about off so if when while since because cause now currently right still just only already
    yet again too very really actually basically pretty quite
    what whats how hows where why best better good optimal right_move move moves play plays playing played
    use using spend place put go goes going went try trying want wanna gonna wanting make
    hi hey hello yo ok okay oh ah um uh hmm hm well lol haha omg ugh argh yikes oof wow damn btw fyi
    please pls plz thanks thank_you thx ty cheers sorry help advice advise suggest suggestion suggestions
    idea ideas thoughts think tell you your u ur know knows known learned solve check question quick
    odds chance chances plan answer situation position game state stuck
    enter entering entered explored found met meet ran_into run_into encounter encountered combat peril
    monster enemy foe behind through_the_door character class holding hold carrying available ready_to_use
    chose choose chosen picked picking choosing went_for die values value points point colour color
    drink drinking kill win survive safe maybe feat feats possible
    to_beat can_i_beat do_i_beat can_we_beat do_we_beat should_i_pick do_i_pick to_pick
    what_next do_next whats_next or_not not_sure no_idea no_clue dont_know oh_no why_not
    guys folks dude mate man anyone someone wondering supposed exactly today tonight look looks looking seems like
    hard tricky tight scary nasty low unlucky sure worried standing sitting front thing things stuff result results
    dying close_to_dying without_dying not_die not_to_die least_damage less_damage minimize_damage minimise_damage
    avoid_damage how_much_damage including_this_one counting_this_one lets let_me assign allocate perfect smart
    so_far time_to this_time first_time planning_to planning_on prepared_to is_critical
    this_one which_one that_one one_deck_dungeon got_lucky bad_luck bad terrible awful nice great tough
    der die das dem den ein eine einen einem habe hab bin noch auf
    le la les un une de du au aux suis
"""
FILLER = frozenset(_FILLER.split())
"""Words that never bear on a position. No negation belongs here, unless it is part of a fixed phrase."""

PLACES = frozenset(["cave", "caves", "cavern", "lair", "den", "tomb", "crypt", "maze", "labyrinth", "reef"])
"""After the name of a boss, any of these means its dungeon, whatever the dungeon is really called."""

ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}

SYMBOLS = {
    "\N{HEAVY BLACK HEART}\N{BLACK HEART SUIT}": "health",
    "\N{LARGE YELLOW SQUARE}\N{LARGE YELLOW CIRCLE}\N{YELLOW HEART}": "yellow",
    "\U0001fa77": "pink",  # The pink heart.
    "\N{LARGE BLUE SQUARE}\N{LARGE BLUE CIRCLE}\N{BLUE HEART}": "blue",
    "\N{BLACK LARGE SQUARE}\N{MEDIUM BLACK CIRCLE}\N{BLACK HEART}": "black",
    "\N{CROSS MARK}\N{NO ENTRY SIGN}\N{NO ENTRY}\N{HEAVY MULTIPLICATION X}": "not",
    "\N{MULTIPLICATION SIGN}": "x",
    "@": "at",
    "&": "and",
}
"""Emoji and signs, with the word that each stands for. Any other emoji counts as a full stop."""
